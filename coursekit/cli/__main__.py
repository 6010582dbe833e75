from coursekit.cli import main

main(prog_name="coursekit")
