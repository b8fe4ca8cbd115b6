// The one line, or list of problems, that the page shows above everything else.
import { CaromError, type World } from "carom";
import { byId, element, onClick } from "./dom.js";

const box = byId("message");
const linkField = element("#message-link", HTMLInputElement);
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
  linkField.hidden = true;
  byId("message-text").textContent = text;
}

export function tell(news: string): void {
  show(news, false);
  timer = setTimeout(dismiss, newsMilliseconds);
}

export function textOf(problem: unknown): string {
  // An engine did not arrive. Firefox does not ask for a module twice, so only a reload helps.
  if (problem instanceof CaromError && problem.cause instanceof TypeError)
    return `A part of the page did not arrive. Check the connection, and reload. (${problem.cause.message})`;
  return problem instanceof Error ? problem.message : String(problem);
}

/** Stays until it is closed, or something else is opened. */
export function complain(problem: unknown): void {
  show(textOf(problem), true);
}

export function offerLink(link: string): void {
  show("The link is here for you to copy:", false);
  linkField.hidden = false;
  linkField.value = link;
  linkField.focus();
  linkField.select();
}

/** How a replay ended for its sender, and with which revision of the physics. */
export interface Ending {
  hash: string;
  revision: number;
}

const otherPhysics = (world: World, revision: number): string =>
  `This link was made with revision ${revision} of the physics, and this page has revision ` +
  `${world.physicsRevision()}, so it may end differently than it did for its sender.`;

/** At the start of a replay. */
export function tellIfOtherPhysics(world: World, revision: number): void {
  if (revision !== world.physicsRevision()) tell(otherPhysics(world, revision));
}

/** At the end of a replay. Hashes of different revisions cannot be compared. */
export function tellIfSame(world: World, { hash, revision }: Ending): void {
  if (revision !== world.physicsRevision())
    show(`The replay is over. ${otherPhysics(world, revision)}`, false);
  else if (world.hash() === hash) tell("The replay ended exactly as it did for its sender.");
  else
    complain("The replay ended otherwise than for its sender, whose page may be another version.");
}

onClick(byId("dismiss"), dismiss);
