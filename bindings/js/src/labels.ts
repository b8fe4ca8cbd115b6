// The colours and names of balls, and of those that sources pour.
import { CaromError, mismatch } from "./error.js";
import { asObject } from "./fields.js";
import { splitHandle } from "./handles.js";
import { utf8 } from "./module.js";
import type { BallId } from "./types.js";

export interface Label {
  readonly color?: string;
  readonly name?: string;
}

const longestText = 100_000;

export function asText(value: unknown, place: string): string {
  if (typeof value !== "string") throw mismatch(place, "text", value);
  const bytes = utf8.encoder.encode(value);
  if (bytes.length > longestText)
    throw new CaromError(`${place} is longer than ${longestText} bytes`);
  return utf8.decoder.decode(bytes); // With no half of a surrogate pair.
}

/** Parts a ball's label from its other fields. What it does not give stays as in `old`, and null removes. */
export function unlabelled(
  ball: unknown,
  place: string,
  old: Label = {},
): [physics: Record<string, unknown>, label: Label] {
  const { color = old.color, name = old.name, ...physics } = asObject(ball, place);
  const label: { color?: string; name?: string } = {};
  if (color != null) {
    if (typeof color !== "string" || !/^#([0-9a-f]{3}){1,2}$/i.test(color)) {
      throw mismatch(`${place}.color`, 'a colour such as "#e8402a"', color);
    }
    label.color = color;
  }
  if (name != null) label.name = asText(name, `${place}.name`);
  return [physics, label];
}

/** The same for the ball of each source, which needs no position. If none has a label, the list of them is empty. */
export function unlabelledSources(
  sources: unknown,
  place: string,
  dimensions: number,
): [physics: unknown[], labels: Label[]] {
  if (!Array.isArray(sources)) throw mismatch(place, "a list", sources);
  const labels: Label[] = [];
  const physics = Array.from(sources, (each: unknown, index) => {
    const source = asObject(each, `${place}[${index}]`);
    const [ball, label] = unlabelled(source["ball"], `${place}[${index}].ball`);
    labels.push(label);
    ball["position"] ??= Array<number>(dimensions).fill(0);
    return { ...source, ball };
  });
  return [physics, labels.every(isBlank) ? [] : labels];
}

export const isBlank = ({ color, name }: Label): boolean => (color ?? name) === undefined;

/** Each slot holds one label, so those of balls that pockets remove do not pile up. */
export class BallLabels {
  constructor(private readonly slots = new Map<number, readonly [BallId, Label]>()) {}

  copy(): BallLabels {
    return new BallLabels(new Map(this.slots));
  }

  get(ball: BallId): Label | undefined {
    const [owner, label] = this.slots.get(splitHandle(ball).index) ?? [];
    return owner === ball ? label : undefined;
  }

  set(ball: BallId, label: Label | undefined): void {
    const { index } = splitHandle(ball);
    if (label) this.slots.set(index, [ball, label]);
    else this.slots.delete(index);
  }

  get isEmpty(): boolean {
    return this.slots.size === 0;
  }
}
