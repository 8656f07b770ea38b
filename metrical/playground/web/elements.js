// Putting things on the page. Only Python's answers go in as markup; all else goes in as text.
import { Stopped } from "./python.js";

export const $ = (id) => document.getElementById(id);

const shown = new Map();

export function fill(html) {
  const focused = document.activeElement?.id;
  for (const [id, markup] of Object.entries(html)) {
    if (shown.get(id) !== markup) $(id).innerHTML = markup;
    shown.set(id, markup);
  }
  if (focused) $(focused)?.focus({ preventScroll: true });
}

// For an element whose content the user has changed, so that the next answer replaces it.
export const forget = (id) => shown.delete(id);

export function say(message) {
  $("message").textContent = message;
  $("notice").hidden = !message;
}

export function complain(error) {
  if (error instanceof Stopped) return say("Stopped.");
  console.error(error);
  say(`That could not be done. ${error.message.trim().split("\n").at(-1)}`);
}

// Shows a bar and its Stop button, if the work takes long enough to need them.
export async function withProgress(id, label, task, patience = 200) {
  const bar = $(id).querySelector("progress");
  bar.removeAttribute("value");
  $(id).querySelector("span").textContent = label;
  const timer = setTimeout(() => ($(id).hidden = false), patience);
  try {
    return await task((share) => (bar.value = share));
  } finally {
    clearTimeout(timer);
    $(id).hidden = true;
  }
}

export function showTab(name) {
  for (const tab of document.querySelectorAll("[role=tab]")) {
    const isChosen = tab.id === name;
    tab.ariaSelected = isChosen;
    tab.tabIndex = isChosen ? 0 : -1;
    $(tab.getAttribute("aria-controls")).hidden = !isChosen;
  }
}
