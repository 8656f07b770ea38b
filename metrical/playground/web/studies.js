// The word file and the learner. They have a Python of their own, so that typing never waits for them.
import { get, set } from "idb-keyval";
import { $, complain, fill, say, showTab, withProgress } from "./elements.js";
import { download, keep, kept } from "./keeping.js";
import { Python, latestOnly } from "./python.js";

const python = new Python();
const formOf = (id) => Object.fromEntries(new FormData($(id)));
let [file, exceptions, playing] = [];

export async function wireStudies(work, openGrammar) {
  let running = null;

  // Null if it failed or was stopped.
  async function study(id, label, request) {
    if (running) python.stop(); // the newer request is the one that is wanted
    const asked = (running = { ...request, work: work(), path: file?.name ?? null, reading: formOf("reading") });
    $(id).classList.add("stale");
    try {
      const answer = await withProgress("studying", label, (onProgress) => python.ask(asked, { file, onProgress }));
      fill(answer.html ?? { [id]: answer.error });
      $(id).classList.toggle("stale", asked.work.grammar !== work().grammar);
      return answer;
    } catch (error) {
      if (running === asked) complain(error);
      return null;
    } finally {
      if (running === asked) running = null;
    }
  }

  const examine = async () => {
    if (file) exceptions = (await study("fit", `Fitting ${file.name}`, { kind: "examine" }))?.exceptions ?? exceptions;
  };
  const hold = (chosen) => {
    file = chosen;
    $("file-name").textContent = file.name;
    $("refit").disabled = false;
  };
  async function open(chosen) {
    if (chosen.name.endsWith(".grammar")) return openGrammar(chosen);
    const isSameFile = chosen.name === file?.name;
    hold(new File([await chosen.arrayBuffer()], chosen.name)); // a copy, since the original may change on disk
    set("metrical file", file).catch(() => say("This browser cannot keep the file, so open it again after a reload."));
    if (!isSameFile) $("reading").reset(); // one file's options would misread another
    $("reading").dispatchEvent(new Event("change"));
    showTab("file-tab");
    await examine();
  }

  const showFrame = latestOnly(async () => {
    const request = { kind: "frame", work: work(), at: +$("example").value };
    await python.ask(request).then((answer) => fill(answer.html), pause);
  });
  function pause() {
    playing = clearInterval(playing);
    $("play").textContent = "Play";
  }
  function play() {
    if ($("example").value === $("example").max) $("example").value = 0;
    $("play").textContent = "Pause";
    playing = setInterval(() => {
      $("example").stepUp();
      showFrame();
      if ($("example").value === $("example").max) pause();
    }, 250);
  }

  $("studying").querySelector("button").onclick = () => python.stop();
  python.onStop = () => ($("watching").hidden = true); // its run went with it
  $("file").onchange = async ({ target }) => {
    const [chosen] = target.files;
    target.value = "";
    if (chosen) await open(chosen).catch(complain);
  };
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  const drop = (event) => {
    const [chosen] = event.dataTransfer.files;
    if (!chosen) return;
    event.preventDefault();
    event.stopPropagation();
    open(chosen).catch(complain);
  };
  document.addEventListener("drop", drop, { capture: true });
  $("reading").onsubmit = (event) => {
    event.preventDefault();
    examine();
  };
  $("fit").addEventListener("click", ({ target }) => {
    if (target.id === "exceptions") download({ name: "exceptions.csv", content: exceptions });
  });
  $("learn").onsubmit = async (event) => {
    event.preventDefault();
    pause();
    $("watching").hidden = true;
    const { frames } = (await study("learning", "Learning", { kind: "run", form: formOf("learn") })) ?? {};
    if (!frames) return;
    Object.assign($("example"), { max: frames - 1, value: 0 });
    await showFrame();
    $("watching").hidden = false;
  };
  $("example").oninput = showFrame;
  $("play").onclick = () => (playing ? pause() : play());

  for (const id of ["reading", "learn"]) {
    for (const [name, value] of Object.entries(kept(id) ?? {})) {
      const field = $(id).elements[name];
      if (field) field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
    $(id).onchange = () => keep(id, formOf(id));
  }
  const stored = await get("metrical file").catch(() => null);
  if (stored && !file) hold(stored);
  $("file-tab").addEventListener("click", () => $("fit").hasChildNodes() || running || examine());
}
