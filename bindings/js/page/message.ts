// The one line, or list of problems, that the page shows above everything else.
import { byId, onClick } from "./dom.js";

const box = byId("message");
const newsMilliseconds = 5000;
let timer: number | undefined;

export function dismiss(): void {
  clearTimeout(timer);
  box.hidden = true;
}

function show(text: string, isProblem: boolean): void {
  clearTimeout(timer);
  box.classList.toggle("problem", isProblem);
  box.hidden = false;
  byId("message-text").textContent = text;
}

export function tell(news: string): void {
  show(news, false);
  timer = setTimeout(dismiss, newsMilliseconds);
}

/** Stays until it is closed. */
export function complain(problem: unknown): void {
  show(problem instanceof Error ? problem.message : String(problem), true);
}

/** At the end of a replay. */
export function tellIfSame(ourHash: string, sendersHash: string): void {
  if (ourHash === sendersHash) tell("The replay ended exactly as it did for its sender.");
  else
    complain("The replay ended otherwise than for its sender, whose page may be another version.");
}

onClick(byId("dismiss"), dismiss);
