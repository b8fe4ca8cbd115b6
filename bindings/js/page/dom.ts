export function element<T extends Element>(
  selector: string,
  type: new () => T,
  within: ParentNode = document,
): T {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export const byId = (id: string): HTMLElement => element(`#${id}`, HTMLElement);

/** Leaves the same text alone, so that it can be selected while frames go by. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setPressed(button: Element, pressed: boolean): void {
  if (button.ariaPressed !== String(pressed)) button.ariaPressed = String(pressed);
}

export function onClick(button: HTMLElement, act: () => unknown): void {
  button.addEventListener("click", (event) => {
    // After a click by the pointer, Space belongs to the page again.
    if (event.detail > 0) button.blur();
    act();
  });
}

/** A menu that opens under a press takes the release, so the page hears only of later moves. */
export const isHovering = ({ pointerType, buttons }: PointerEvent): boolean =>
  pointerType === "mouse" && buttons === 0;

/** Fills `row` with a button for each item. */
export function choices<T extends { name: string }>(
  row: HTMLElement,
  items: readonly T[],
  choose: (item: T, index: number) => unknown,
): HTMLButtonElement[] {
  return items.map((item, index) => {
    const button = row.appendChild(document.createElement("button"));
    button.textContent = item.name;
    onClick(button, () => choose(item, index));
    return button;
  });
}

export function markChosen(buttons: readonly HTMLElement[], chosen: number): void {
  buttons.forEach((button, index) => {
    setPressed(button, index === chosen);
  });
}

export const grouped = (count: number): string => count.toLocaleString("en");
