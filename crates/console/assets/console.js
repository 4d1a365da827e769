// What the pages need beyond htmx. Templates ask for each behaviour with a data attribute.

/**
 * @typedef {{ elt: HTMLElement, target: HTMLElement, xhr: XMLHttpRequest, requestConfig: { verb: string },
 *   shouldSwap: boolean, question: string | null, issueRequest: (skipConfirmation: boolean) => void }} Detail
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 */

/** @type {(selector: string, root?: ParentNode | null) => HTMLElement[]} */
const all = (selector, root = document) =>
  [...(root?.querySelectorAll(selector) ?? [])].map((it) => /** @type {HTMLElement} */ (it));

/** @type {(root: ParentNode | null) => Control[]} */
const controls = (root) => /** @type {Control[]} */ (all("[name]:is(input, select, textarea)", root));

/** @type {(id: string) => HTMLDialogElement} */
const dialog = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @type {(type: string, selector: string, handle: (element: HTMLElement, event: Event) => void) => void} */
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });

/** @type {(type: string, handle: (detail: Detail, event: Event) => void) => void} */
const onHtmx = (type, handle) =>
  document.addEventListener(`htmx:${type}`, (event) => handle(/** @type {CustomEvent} */ (event).detail, event));

const refresh = () => document.body.dispatchEvent(new Event("refresh"));

// The language and the zone, which the server reads from cookies.

/** @type {(name: string, value: string) => void} */
function remember(name, value) {
  document.cookie = `${name}=${value}; Path=/; Max-Age=${value ? 31536000 : 0}; SameSite=Lax`;
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const knowsZone = () => document.cookie.split("; ").includes(`zone=${zone}`);
if (!knowsZone()) {
  remember("zone", zone);
  if (knowsZone() && zone !== document.documentElement.dataset.zone && all("#main").length) location.reload();
}
remember("notice", "");
on("click", "[data-language]", (button) => {
  remember("language", button.lang);
  location.reload();
});
all("#zones")[0]?.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));

// Refusals: beside the field that they name, or else under the form, or else in a corner.

/** @type {(source: HTMLElement, error: string, field?: string) => void} */
function showRefusal(source, error, field) {
  const note = Object.assign(document.createElement("p"), { className: "refusal", id: "refusal", textContent: error });
  note.setAttribute("role", "alert");
  const form = source.closest("form:has(.field)");
  const shown = controls(form).filter((control) => !control.disabled && control.type !== "hidden");
  const find = (/** @type {(path: string) => boolean} */ fits) => shown.find(({ name }) => fits(name.split(/[:?]/)[0]));
  // A refusal may also name a list that holds the control, or a part of the JSON in it.
  const control =
    field && (find((path) => path === field) ?? find((path) => path.startsWith(field) || field.startsWith(`${path}[`)));
  if (control) {
    control.closest("details")?.setAttribute("open", "");
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", note.id);
    (control.closest(".row") ?? control.closest(".field"))?.append(note);
    control.focus();
  } else {
    (form ?? all("#toasts")[0])?.append(note);
  }
  note.scrollIntoView({ block: "nearest" });
}

/** @type {(detail: Detail) => boolean} */
const isDeed = ({ elt, requestConfig }) => requestConfig.verb === "post" && !elt.hasAttribute("hx-trigger");

onHtmx("beforeRequest", (detail, event) => {
  // A hidden tab stays quiet, and what a question is about must still be there when it is answered.
  const isPoll = detail.elt.getAttribute("hx-trigger")?.includes("every");
  if (isPoll && (document.hidden || dialog("confirm").open)) event.preventDefault();
  if (!isDeed(detail)) return;
  all("#refusal")[0]?.remove();
  for (const control of all("[aria-invalid]")) control.removeAttribute("aria-invalid");
  // A second click while the first is on its way would do the deed twice.
  if (detail.elt.ariaBusy) event.preventDefault();
  detail.elt.ariaBusy = "true";
});
onHtmx("afterRequest", (detail) => {
  if (!isDeed(detail)) return;
  const { elt, xhr } = detail;
  if (xhr.getResponseHeader("hx-redirect") || xhr.getResponseHeader("hx-refresh")) return;
  elt.ariaBusy = null;
  if (xhr.getResponseHeader("content-type")?.includes("json")) {
    const { error, field } = JSON.parse(xhr.responseText);
    showRefusal(elt, error, field);
  } else if (xhr.status !== 200) {
    showRefusal(elt, document.body.dataset.offline ?? "");
  } else if (detail.target.id === "shown") {
    if (elt instanceof HTMLFormElement) elt.reset();
    dialog("result").showModal();
  }
});
// The browser may bring a page back just as it was left.
addEventListener("pageshow", () => {
  for (const element of all("[hx-post][aria-busy]")) element.ariaBusy = null;
});

// Dialogs.

onHtmx("confirm", ({ elt, question, issueRequest }, event) => {
  if (!question) return;
  event.preventDefault();
  const [confirm, button] = [dialog("confirm"), elt.querySelector("button") ?? elt];
  all("#question")[0].textContent = question;
  all("[value=yes]", confirm)[0].textContent = button.textContent?.trim() || button.title;
  confirm.returnValue = "";
  confirm.onclose = () => confirm.returnValue === "yes" && issueRequest(true);
  confirm.showModal();
});
dialog("result")?.addEventListener("close", () => {
  all("#shown")[0].replaceChildren();
  refresh();
});
on("click", "[data-copy]", async (button) => {
  const text = all("code", button.parentElement)[0];
  getSelection()?.selectAllChildren(text);
  // Without HTTPS there is no clipboard, and the selection has to do.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(text.textContent ?? "");
  button.textContent = button.dataset.done ?? "";
});

// Parts of a form that apply only to some values, as in data-when="kind=daily weekly", and rows that repeat.

function arrange() {
  for (const part of all("[data-when]")) {
    const [name, values] = (part.dataset.when ?? "").split("=");
    const chooser = controls(part.closest(".row, form")).find((control) => control.name.endsWith(name));
    part.hidden = !chooser || !values.split(" ").includes(chooser.value);
    for (const control of controls(part)) control.disabled = control.closest("[hidden]") !== null;
  }
  for (const list of all(".repeated")) {
    const rows = all(".row", list);
    rows.forEach((row, index) => {
      for (const control of controls(row)) control.name = control.name.replace(/\[\d+\]/, `[${index}]`);
      all("[data-remove-row]", row)[0].hidden = rows.length <= Number(list.dataset.least ?? 0);
    });
    all("[data-add-row]", list)[0].hidden = rows.length >= Number(list.dataset.most);
  }
}

arrange();
on("change", "select", arrange);
on("input", ".repeated", arrange);
on("click", "[data-add-row]", (button) => {
  const template = /** @type {HTMLTemplateElement} */ (button.previousElementSibling);
  template.before(template.content.cloneNode(true));
  controls(template.previousElementSibling)[0].focus();
  template.dispatchEvent(new Event("input", { bubbles: true }));
});
on("click", "[data-remove-row]", (button) => {
  const list = button.closest(".repeated");
  button.closest(".row")?.remove();
  list?.dispatchEvent(new Event("input", { bubbles: true }));
  all("[data-add-row]", list)[0].focus();
});

// Live regions are replaced only when they have changed, which keeps the selection and the focus.

const drawn = new Map(all("[data-live]").map((region) => [region.id, region.outerHTML]));
onHtmx("beforeSwap", (detail) => {
  const { id } = detail.target;
  if (!drawn.has(id) || !detail.shouldSwap) return;
  const html = new DOMParser().parseFromString(detail.xhr.responseText, "text/html").getElementById(id)?.outerHTML;
  const isInUse = dialog("confirm").open || all("[hx-post][aria-busy]", detail.target).length > 0;
  detail.shouldSwap = html !== undefined && html !== drawn.get(id) && !isInUse;
  if (html && detail.shouldSwap) drawn.set(id, html);
});

// On a phone, the open tab may lie beyond the edge.
for (const tab of all(".tabs [aria-current=page]")) tab.parentElement?.scrollTo(tab.offsetLeft - innerWidth / 3, 0);

// Conversations.

const isAtEnd = () => innerHeight + scrollY > document.body.scrollHeight - 160;
const scrollToEnd = () => scrollTo(0, document.body.scrollHeight);

for (const answer of all("[data-follow]")) {
  const events = new EventSource(answer.dataset.follow ?? "");
  events.onmessage = ({ data }) => {
    const [{ html, done }, wasAtEnd] = [JSON.parse(data), isAtEnd()];
    answer.innerHTML = html;
    if (wasAtEnd) scrollToEnd();
    if (!done) return;
    events.close();
    refresh();
  };
}
on("keydown", "[data-enter-sends] textarea", (box, event) => {
  const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || shiftKey || isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  box.closest("form")?.requestSubmit();
});
for (const box of all(".composer textarea")) {
  scrollToEnd();
  if (matchMedia("(pointer: fine)").matches) box.focus();
}
