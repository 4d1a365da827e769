// What the pages need beyond htmx. Templates ask for each behaviour with a data attribute.

/**
 * @typedef {{ elt: HTMLElement, target: HTMLElement, xhr: XMLHttpRequest, requestConfig: { verb: string },
 *   question: string | null, issueRequest: (skipConfirmation: boolean) => void }} Detail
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
on("click", "[data-language]", (button) => {
  remember("language", button.lang);
  location.reload();
});

// What is typed stays until it is sent: through a redraw, and by asking before the page is left.

const isEdited = () => all("[data-edited]").length > 0;
function unlock() {
  for (const element of all("[hx-post][aria-busy]")) element.ariaBusy = null;
}

on("input", "#main form[hx-post]", (form) => form.setAttribute("data-edited", "unsent"));
addEventListener("beforeunload", (event) => {
  if (!isEdited()) return;
  event.preventDefault();
  unlock();
});
// The browser may bring a page back just as it was left.
addEventListener("pageshow", unlock);

// Refusals: beside the field that they name, or else under the form, or else in a corner.

/** @type {(source: HTMLElement, error: string, field?: string) => void} */
function showRefusal(source, error, field) {
  const note = Object.assign(document.createElement("p"), { className: "refusal", id: "refusal", textContent: error });
  note.setAttribute("role", "alert");
  const form = source.closest("form:has(.field)");
  const shown = controls(form).filter((control) => !control.disabled && control.type !== "hidden");
  const path = (/** @type {Control} */ { name }) => name.split(/[:?]/)[0];
  // A refusal may also name a list that holds the control, and quote its value, or name a part of the JSON in it.
  const near = shown.filter((it) => field && (path(it).startsWith(field) || field.startsWith(`${path(it)}[`)));
  const control =
    near.find((it) => path(it) === field) ?? near.find((it) => error.includes(JSON.stringify(it.value))) ?? near[0];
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
  if (!isDeed(detail)) return;
  all("#refusal")[0]?.remove();
  for (const control of all("[aria-invalid]")) control.removeAttribute("aria-invalid");
  // A second click while the first is on its way would do the deed twice.
  if (detail.elt.ariaBusy) event.preventDefault();
  else if (detail.elt.dataset.edited) detail.elt.dataset.edited = "sent";
  detail.elt.ariaBusy = "true";
});
onHtmx("beforeOnLoad", (detail) => {
  const { elt, xhr } = detail;
  if (!isDeed(detail) || xhr.status >= 300) return;
  const isLeaving = xhr.getResponseHeader("hx-redirect");
  if (isLeaving || elt.dataset.edited === "sent") delete elt.dataset.edited;
  // Whoever has deleted a thing is done with its form too.
  if (isLeaving && elt.hasAttribute("hx-confirm")) for (const form of all("form")) delete form.dataset.edited;
});
onHtmx("afterRequest", async (detail) => {
  const { elt, xhr } = detail;
  if (!isDeed(detail) || xhr.getResponseHeader("hx-redirect")) return;
  if (xhr.status === 204) {
    await redraw(PAGE);
  } else if (xhr.getResponseHeader("content-type")?.includes("json")) {
    const { error, field } = JSON.parse(xhr.responseText);
    showRefusal(elt, error, field);
    if (xhr.status === 401) redraw();
  } else if (xhr.status !== 200) {
    showRefusal(elt, document.body.dataset.offline ?? "");
  } else if (detail.target.id === "shown") {
    if (elt instanceof HTMLFormElement) elt.reset();
    dialog("result").showModal();
  }
  elt.ariaBusy = null;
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
  redraw();
});
on("click", "[data-copy]", async (button) => {
  const text = all("code", button.parentElement)[0];
  getSelection()?.selectAllChildren(text);
  // Without HTTPS there is no clipboard, and the selection has to do.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(text.textContent ?? "");
  button.textContent = button.dataset.done ?? "";
});

// Rows that repeat, and parts of a form that apply only to some values, as in data-when="kind=daily weekly". With no
// values, any but a blank will do.

function arrange() {
  for (const part of all("[data-when]")) {
    const [name, values] = (part.dataset.when ?? "").split("=");
    const chooser = controls(part.closest(".row, form")).find((control) => control.name.endsWith(name));
    part.hidden = !chooser || !(values?.split(" ").includes(chooser.value) ?? chooser.value);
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

// Redrawing. Regions are taken from a new copy of the page: a live one if it has changed, and after a deed all of it.

const [LIVE, PAGE] = ["[data-live]", "#main, #menu [data-live]"];
/** @type {WeakMap<Element, string>} */
const served = new WeakMap();
const waiting = new Set();
let drawing = Promise.resolve();

/** One at a time, so that an older copy never covers a newer one. */
function redraw(regions = LIVE) {
  if (waiting.has(regions)) return drawing;
  waiting.add(regions);
  const turn = () => {
    waiting.delete(regions);
    return all(regions).length ? draw(regions) : undefined;
  };
  // While Baton is out of reach, the page stays as it is.
  drawing = drawing.then(turn).catch(() => {});
  return drawing;
}

/** @type {(regions: string) => Promise<void>} */
async function draw(regions) {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(20000) });
  const copy = new DOMParser().parseFromString(await response.text(), "text/html");
  const isOver = response.redirected || (regions === PAGE && !response.ok);
  if (isOver && !isEdited()) return location.reload();
  // What a question or a deed is about must still be there when it is answered.
  if (regions === LIVE && (dialog("confirm").open || all("[hx-post][aria-busy]").length)) return;
  const wasAtEnd = isAtEnd();
  for (const region of all(regions)) {
    const fresh = copy.getElementById(region.id);
    if (!fresh || fresh.outerHTML === served.get(region)) continue;
    replace(region, fresh);
    if (wasAtEnd && fresh.matches(".transcript")) scrollToEnd();
  }
  if (regions !== PAGE) return;
  all("#toasts")[0].replaceChildren(...all("#toasts > *", copy));
  remember("notice", "");
}

/** @type {(element: Element, root: Element) => HTMLElement | undefined} */
function twin(element, root) {
  const identity = (/** @type {Element} */ it) =>
    ["id", "hx-post", "href"].map((name) => it.getAttribute(name)).find(Boolean);
  return all(element.tagName, root).find((it) => identity(element) && identity(it) === identity(element));
}

/** @type {(old: HTMLElement, fresh: HTMLElement) => void} */
function replace(old, fresh) {
  const focusable = (/** @type {Element} */ root) => all("a, button, input, select, textarea, summary", root);
  const place = focusable(old).indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const focused = focusable(old)[place];
  noteServed(fresh);
  for (const form of all("details[open] > form", old)) twin(form, fresh)?.parentElement?.setAttribute("open", "");
  for (const kept of all("[data-edited], [data-keep]", old)) twin(kept, fresh)?.replaceWith(kept);
  old.replaceWith(fresh);
  Reflect.get(window, "htmx").process(fresh);
  enliven();
  if (!focused) return;
  (focused.isConnected ? focused : (twin(focused, fresh) ?? focusable(fresh)[place]))?.focus({ preventScroll: true });
}

/** @type {(root: HTMLElement) => void} */
function noteServed(root) {
  for (const region of [root, ...all(LIVE, root)]) if (region.matches(LIVE)) served.set(region, region.outerHTML);
}

/** A region asks to be redrawn every few seconds with data-live="3". A hidden tab stays quiet. */
async function poll(seconds = 1) {
  const isDue = all(LIVE).some((region) => seconds % Number(region.dataset.live) === 0);
  if (isDue && !document.hidden) await redraw();
  setTimeout(poll, 1000, seconds + 1);
}

// Streams. A browser has few connections for one host, so a hidden tab holds none.

/** @type {(url: string, isWanted: () => boolean, handle: (data: string) => void) => void} */
function listen(url, isWanted, handle) {
  /** @type {EventSource | undefined} */
  let events;
  const connect = () => {
    events?.close();
    if (document.hidden || !isWanted()) return;
    events = new EventSource(url);
    events.onmessage = ({ data }) => handle(data);
    // Whether the stream has ended, broken or been refused, the page itself says how things stand.
    events.onerror = () => {
      events?.close();
      setTimeout(() => isWanted() && redraw().then(connect), 3000);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

// Conversations.

const isAtEnd = () => innerHeight + scrollY > document.body.scrollHeight - 160;
const scrollToEnd = () => scrollTo(0, document.body.scrollHeight);
const followed = new WeakSet();

/** @type {(answer: HTMLElement) => void} */
function follow(answer) {
  followed.add(answer);
  const show = (/** @type {string} */ data) => {
    const [{ html, done }, wasAtEnd] = [JSON.parse(data), isAtEnd()];
    answer.innerHTML = html;
    if (wasAtEnd) scrollToEnd();
    if (done) redraw();
  };
  listen(answer.dataset.follow ?? "", () => answer.isConnected, show);
}

on("keydown", "[data-enter-sends] textarea", (box, event) => {
  const { key, shiftKey, isComposing } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || shiftKey || isComposing || matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  box.closest("form")?.requestSubmit();
});

// The start.

/** What newly drawn markup needs. */
function enliven() {
  arrange();
  all("#zones:empty")[0]?.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
  for (const answer of all("[data-follow]")) if (!followed.has(answer)) follow(answer);
}

remember("notice", "");
noteServed(document.body);
enliven();
setTimeout(poll, 1000);
for (const { dataset } of all("[data-arrivals]")) {
  const isNews = (/** @type {string} */ unread) => unread !== (all("#unread")[0].textContent || "0");
  listen(
    dataset.arrivals ?? "",
    () => true,
    (unread) => isNews(unread) && redraw(),
  );
}
for (const box of all(".composer textarea")) {
  scrollToEnd();
  if (matchMedia("(pointer: fine)").matches) box.focus();
}
