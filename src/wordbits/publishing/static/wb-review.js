// The "type a review" box. Its weights, patterns and markup come from display/review_box.py, whose
// functions these mirror. tests/browser/test_review_box.py holds the two to the same answers.
(() => {
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
  const escape = (text) => text.replace(/[&<>"']/g, (character) => ENTITIES[character]);
  const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

  function characterFor(entity) {
    const decoded = new DOMParser().parseFromString(`<body>${entity}`, "text/html").body.textContent;
    return [...decoded].length <= 2 ? decoded : entity;
  }

  // The steps of tokens.py, for no particular language.
  function tokenize(text, patterns) {
    const all = (pattern) => new RegExp(pattern, "gu");
    const apply = (rules, start) =>
      rules.reduce((sofar, [pattern, standard]) => sofar.replace(all(pattern), standard), start);
    const plain = text.replace(all(patterns.entity), (_, name) => characterFor(`&${name};`));
    const normalised = apply(patterns.repairs, apply(patterns.standIns, plain).normalize("NFKC"))
      .toLowerCase()
      .replaceAll("i\u0307", "i")
      .normalize("NFC");
    const spaced = normalised.replace(all(patterns.unspaced), (run) => {
      const characters = run.match(all(patterns.character)) ?? [];
      const pairs = characters.slice(1).map((character, i) => characters[i] + character);
      return ` ${characters.join(" ")} ${pairs.join(" ")} `;
    });
    return spaced.match(all(patterns.word)) ?? [];
  }

  // `known` lists the columns that hold a 1. All others hold 0.
  function totals(model, known) {
    let inputs = known.map((column) => [column, 1]);
    let sums;
    for (const [weights, biases] of model.layers) {
      sums = biases.map((bias, j) => inputs.reduce((sum, [i, x]) => sum + x * weights[i][j], bias));
      inputs = sums.map((sum, j) => [j, 1 / (1 + Math.exp(-sum))]);
    }
    return sums;
  }

  function opinion(model, typed) {
    const known = [...model.words.keys()].filter((column) => typed.has(model.words[column]));
    if (known.length === 0) return null;
    const whole = totals(model, known);
    const [first, second] = [...whole.keys()].sort((a, b) => whole[b] - whole[a]);
    const lead = (sums) => sums[first] - sums[second];
    const odds = whole.map((sum) => Math.exp(sum - whole[first]));
    return {
      probabilities: odds.map((odd) => odd / odds.reduce((a, b) => a + b)),
      rivals: [first, second],
      pushes: known.map((column) => {
        const without = totals(model, known.filter((other) => other !== column));
        return [model.words[column], lead(whole) - lead(without)];
      }),
    };
  }

  function opinionHtml(model, view, { markup, wordsShown, smallestPush }) {
    const names = model.classes.map(escape);
    const bars = view.probabilities.map((share, i) => {
      const percent = (100 * share).toFixed(1);
      return fill(markup.bar, { name: names[i], colour: model.colours[i], percent });
    });
    const pushes = [1, -1].map((sign, i) => {
      const words = view.pushes
        .filter(([, push]) => sign * push >= smallestPush)
        .map(([word, push]) => ({ word: escape(word), push: (sign * push).toFixed(2) }))
        .sort((a, b) => b.push - a.push)
        .slice(0, wordsShown)
        .map((values) => fill(markup.word, values))
        .join(", ");
      return fill(markup.pushes, { name: names[view.rivals[i]], words: words || markup.nothing });
    });
    return [...bars, ...pushes].join("");
  }

  function read(text, settings) {
    const { models, patterns, markup, maxCharacters } = settings;
    // An emoji is one character to Python, and two to `length`.
    if (text.length > 2 * maxCharacters || [...text].length > maxCharacters) {
      return { html: markup.too_long };
    }
    const words = tokenize(text, patterns);
    const opinions = models.map((model) => opinion(model, new Set(words)));
    const panels = models.map((model, i) => {
      const body = opinions[i] ? opinionHtml(model, opinions[i], settings) : markup.unknown;
      return fill(markup.panel, { title: escape(model.title), body });
    });
    return { words, opinions, html: fill(markup.panels, { panels: panels.join("") }) };
  }

  for (const root of document.querySelectorAll(".wb-review")) {
    const settings = JSON.parse(root.dataset.settings);
    const input = root.querySelector("textarea");
    const show = () => {
      root.reading = read(input.value, settings); // keeps the unrounded numbers, for checking
      root.querySelector(".wb-view").innerHTML = root.reading.html;
    };
    input.addEventListener("input", show);
    show();
    root.dataset.ready = "true";
  }
})();
