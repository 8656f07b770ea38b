// The controls that Python draws for a setting: parameters, a language, and a ranking.
import Sortable from "sortablejs";
import { $, forget } from "./elements.js";

export function wireControls({ setTo, askForSetting }) {
  const rank = () => {
    forget("controls");
    askForSetting({ kind: "rank", names: [...$("ranking").children].map((item) => item.dataset.id) });
  };
  const move = (item, step) => {
    if (step < 0) item.previousElementSibling?.before(item);
    else item.nextElementSibling?.after(item);
    item.focus();
    rank();
  };

  $("controls").addEventListener("change", ({ target }) => {
    forget("controls");
    if (target.id === "language") setTo(target.value);
    if (target.type === "radio") askForSetting({ kind: "choose", parameter: +target.name, value: +target.value });
  });
  $("controls").addEventListener("click", ({ target }) => {
    if (target.dataset.move) move(target.closest("li"), +target.dataset.move);
  });
  $("controls").addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !event.target.matches("#ranking li")) return;
    event.preventDefault();
    move(event.target, step);
  });
  new MutationObserver(() => {
    const touch = { delay: 150, delayOnTouchOnly: true };
    if ($("ranking") && !Sortable.get($("ranking"))) Sortable.create($("ranking"), { ...touch, onUpdate: rank });
  }).observe($("controls"), { childList: true });
}
