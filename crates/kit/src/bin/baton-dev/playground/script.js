// Draws the scene that `just dev` reports, and sends it what the customer and the agent do.

const POLL_MS = 300;
const GONE = "just dev is not running. Start it again, and this page carries on.";

const byId = (id) => document.getElementById(id);
const customer = byId("name");
let drawn = "";

for (const form of document.forms) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { text } = form.elements;
    const typed = text.value;
    text.value = "";
    if (!(await play({ [form.dataset.action]: typed }))) text.value ||= typed;
  });
}
for (const button of document.querySelectorAll("[data-say]")) {
  button.addEventListener("click", () => play({ Say: button.dataset.say }));
}
byId("resolve").addEventListener("click", () => play("Resolve"));
poll();

async function play(action) {
  const body = JSON.stringify([customer.value, action]);
  const request = fetch("/play", { method: "POST", headers: { "content-type": "application/json" }, body });
  const trouble = await request.then((answer) => answer.text()).catch(() => GONE);
  showTrouble(trouble);
  return !trouble;
}

async function poll() {
  try {
    const name = customer.value;
    const scene = await (await fetch(`/scene?${new URLSearchParams({ name })}`)).text();
    if (drawn !== name + scene) draw(name, JSON.parse(scene));
    drawn = name + scene;
    if (byId("trouble").textContent === GONE) showTrouble("");
  } catch {
    showTrouble(GONE);
  }
  setTimeout(poll, POLL_MS);
}

function draw(name, { isWithAgent, phone, buttons, bot, desk, status }) {
  drawThread(byId("phone"), phone);
  drawThread(byId("desk"), desk);
  drawThread(byId("bot"), bot.map((text) => ({ kind: "event", text })));
  byId("buttons").replaceChildren(...buttons.map(quickReply));

  byId("holder").classList.toggle("agent", isWithAgent);
  byId("holder").ariaLabel = isWithAgent ? "An agent" : "The bot";
  byId("contact").textContent = name;
  byId("initial").textContent = name[0];
  byId("status").textContent = byId("status").dataset.status = status ?? "";
  byId("reply").disabled = !status;
  byId("resolve").disabled = !status || status === "resolved";

  const hasAgentSpoken = phone.some(({ kind }) => kind === "agent");
  const done = [bot.length > 0, desk.length > 0, hasAgentSpoken, desk.length > 0 && !isWithAgent];
  done.forEach((isDone, step) => byId("steps").children[step].classList.toggle("done", isDone));
}

// Keeps the lines that are already there, so that a screen reader hears only the new ones.
function drawThread(thread, lines) {
  const shown = [...thread.children];
  const firstStale = shown.findIndex((line, at) => line.textContent !== lines[at]?.text);
  if (firstStale >= 0) for (const line of shown.slice(firstStale)) line.remove();
  for (const { kind, text } of lines.slice(thread.children.length)) {
    thread.append(element("p", { className: kind, textContent: text }));
    thread.scrollTop = thread.scrollHeight;
  }
}

function quickReply(label) {
  return element("button", { type: "button", textContent: label, onclick: () => play({ Tap: label }) });
}

function showTrouble(text) {
  Object.assign(byId("trouble"), { textContent: text, hidden: !text });
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
