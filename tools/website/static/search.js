// Search the sections that tools/website/search.py lists. Where the glossary says that a term is
// taught comes first, and then the best matches, with the lessons favoured.
{
  const MOST_RESULTS = 50;
  const { sections, terms } = SEARCH_INDEX;

  const split = (text) => text.match(/[\p{L}\p{N}]+(\+\+)?/gu) ?? [];
  // Capitals, accents, plurals and American spellings make no difference.
  const plain = (word) =>
    word.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")
      .replace(/(?<=...)s$/, "").replace(/(?<=...)our/, "or").replace(/(?<=...)iz/, "is");
  const phrase = (text) => split(text).map(plain).join(" ");

  function taughtIn(query) {
    const wanted = phrase(query);
    const named = terms.filter(({ term }) => phrase(term) === wanted);
    const begun = terms.filter(({ term }) => phrase(term).startsWith(`${wanted} `));
    // Of two terms that begin alike, the one that the course teaches first is the more basic.
    begun.sort((a, b) => a.url.split("#")[0].localeCompare(b.url.split("#")[0]));
    return [...named, ...begun].flatMap(({ url }) => sections.filter((each) => each.url === url));
  }

  function matching(query) {
    const index = new MiniSearch({ fields: ["title", "text"], tokenize: split, processTerm: plain });
    index.addAll(sections.map((section, id) => ({ id, ...section })));
    const found = index.search(query, {
      combineWith: "AND",
      prefix: (word) => word.length > 2,
      fuzzy: (word) => word.length > 5 && 1,
      boost: { title: 3 },
      boostDocument: (id) => (sections[id].url.startsWith("notebooks/") ? 2 : 1),
    });
    return found.map(({ id }) => sections[id]);
  }

  function excerpt(text, query) {
    const words = split(query).map(plain);
    const sentences = text.split(/(?<=[.?!]) /);
    const having = (part) => sentences.findIndex((each) => ` ${phrase(each)}`.includes(` ${part}`));
    const first = [words.join(" "), ...words].map(having).find((place) => place >= 0) ?? 0;
    const rest = sentences.slice(first).join(" ");
    return rest.length > 260 ? `${rest.slice(0, 260)}…` : rest;
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
  if (query.trim()) {
    const found = [...new Set([...taughtIn(query), ...matching(query)])];
    for (const { url, page, title, text } of found.slice(0, MOST_RESULTS)) {
      const item = document.querySelector("#search-results").appendChild(document.createElement("li"));
      const add = (tag, properties) => item.append(Object.assign(document.createElement(tag), properties));
      add("a", { href: url, textContent: title });
      if (page !== title) add("p", { className: "remark", textContent: page });
      add("p", { textContent: excerpt(text, query) });
    }
    document.querySelector("#search-status").textContent = found.length
      ? `Sections found: ${found.length}.` + (found.length > MOST_RESULTS ? ` Here are the best ${MOST_RESULTS}.` : "")
      : "No section has all of those words.";
  }
}
