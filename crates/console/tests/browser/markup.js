// What markup.rs asks of a page. A form is known by its place in the page, and a field by its place in the form.

const forms = () => [...document.querySelectorAll("form:not([method=dialog])")];
const fields = (form) => [
  ...forms()[form].querySelectorAll("textarea, input:not([type=hidden], [type=checkbox], [type*=time])"),
];
const touch = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));
const shape = (url) => url.replace(/=[^&]*/g, "").replace(/\/[^/?]*\d[^/?]*/g, "/*");

const page = {
  links: () =>
    [...document.querySelectorAll("a[href]:not([target])")]
      .filter((link) => link.origin === location.origin)
      .map(({ pathname, search }) => (search ? shape(pathname + search) : pathname) + ` ${pathname}${search}`),

  /** Opens what is folded, gives each list a row, and names the fields of each form. */
  unfold() {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const button of document.querySelectorAll(".repeated:not(:has(.row)) [data-add-row]")) button.click();
    return forms().map((form, index) => {
      const action = shape(form.getAttribute("hx-post") ?? location.pathname);
      return fields(index).map(({ name }) => `${action} ${name.replace(/\[\d+\]/, "")}`);
    });
  },

  /** Makes the first of the `wanted` fields show, and types into those that do, and into any that must not be blank. */
  type(form, wanted, markup) {
    const field = wanted[0];
    const shows = (control) => !control.disabled;
    for (const select of forms()[form].querySelectorAll("select")) {
      const chosen = select.value;
      for (const value of [...[...select.options].map((option) => option.value), chosen]) {
        if (shows(fields(form)[field])) break;
        select.value = value;
        select.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
    return fields(form).flatMap((control, index) => {
      control.dataset.field = index;
      if (!shows(control) || !(wanted.includes(index) || (control.required && !control.value))) return [];
      const text = `${markup}${index}.`;
      control.focus();
      control.select();
      document.execCommand("insertText", false, text);
      if (control.value !== text) throw new Error(`${control.name} takes no typing`);
      return [{ index, text, isSecret: control.type === "password" }];
    });
  },

  /** Past the browser's own checks, so that the server sees the markup. */
  submit(form) {
    document.querySelector("#refusal")?.remove();
    window.sent = forms()[form];
    window.sent.noValidate = true;
    window.sent.requestSubmit();
    document.querySelector("#confirm[open] [value=yes]")?.click();
  },

  /** Null until there is an answer. */
  outcome() {
    const [refusal, marked] = ["#refusal", "[aria-invalid]"].map((it) => document.querySelector(it));
    if (refusal) return { refusal: refusal.textContent, index: Number(marked?.dataset.field), value: marked?.value };
    document.querySelector("#result[open] form button")?.click();
    return window.sent?.isConnected && window.sent.matches("[data-edited], [aria-busy], :not([hx-post])") ? null : {};
  },

  /** Puts the next value that may be right into the field that was refused. False when there is none left. */
  relent(url) {
    const control = document.querySelector("[aria-invalid]");
    const likely = control.type === "url" ? [url] : [control.placeholder, "1", `U${"0".repeat(32)}`];
    control.guesses ??= [...new Set([control.defaultValue, ...likely])].filter((guess) => guess || !control.required);
    const guess = control.guesses.shift();
    control.value = guess ?? "";
    touch(control);
    return guess !== undefined;
  },

  /** Null while something is still on its way. */
  injected() {
    if (document.querySelector(".htmx-request, .transcript .state")) return null;
    return [...document.querySelectorAll("xss, [data-xss]")].map((it) => `${location}: ${it.outerHTML}`).join();
  },

  text: () => document.body.textContent + [...document.querySelectorAll("input")].map((input) => input.value),
};
