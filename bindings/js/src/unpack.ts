// Unpacks what bundle.js has packed: raw LZMA with lc=2, lp=0 and pb=0. That is a fifth smaller
// than the gzip which browsers unpack themselves, and npm's decoders would take much of it back.
// The names are those of the LZMA specification.

const literalContextBits = 2;
const states = 12;
/** In the states below this, the last thing decoded was a literal. */
const literalStates = 7;
const shortestMatch = 2;
const firstSlotWithDirectBits = 14;
const alignBits = 4;

/** For each context, the chance that the next bit is 0, in 2048ths. */
type Chances = Uint16Array;
const evenChances = (count: number): Chances => new Uint16Array(count).fill(1024);

/** Its `range` and `code` are 32 bits without a sign, held in signed numbers since those are fast. */
class RangeDecoder {
  #range = -1;
  #code = 0;
  #next = 1;

  constructor(private readonly input: Uint8Array) {
    while (this.#next < 5) this.#shiftInByte();
  }

  bit(chances: Chances, context: number): number {
    const chance = chances[context] ?? 0;
    const bit = this.#split(Math.imul(this.#range >>> 11, chance));
    chances[context] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  /** The highest bit comes first, and each has those before it as its context. */
  tree(chances: Chances, start: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(chances, start + node);
    return node - (1 << bits);
  }

  reverseTree(chances: Chances, start: number, bits: number): number {
    const forward = this.tree(chances, start, bits);
    let reversed = 0;
    for (let place = 0; place < bits; place++) reversed = 2 * reversed + ((forward >> place) & 1);
    return reversed;
  }

  directBits(bits: number): number {
    let value = 0;
    while (bits-- > 0) {
      const half = this.#range >>> 1;
      this.#range = (2 * half) | 0;
      value = 2 * value + this.#split(half);
    }
    return value;
  }

  /** Whether the code lies at or above `bound`. The range narrows to the part that holds it. */
  #split(bound: number): number {
    const isAbove = this.#code >>> 0 >= bound >>> 0;
    if (isAbove) this.#code = (this.#code - bound) | 0;
    this.#range = isAbove ? (this.#range - bound) | 0 : bound;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#shiftInByte();
    }
    return isAbove ? 1 : 0;
  }

  #shiftInByte(): void {
    this.#code = (this.#code << 8) | (this.input[this.#next++] ?? 0);
  }
}

function lengthDecoder(decoder: RangeDecoder): () => number {
  const [choice, low, high] = [evenChances(2), evenChances(16), evenChances(256)];
  return () => {
    if (!decoder.bit(choice, 0)) return shortestMatch + decoder.tree(low, 0, 3);
    if (!decoder.bit(choice, 1)) return shortestMatch + 8 + decoder.tree(low, 8, 3);
    return shortestMatch + 16 + decoder.tree(high, 0, 8);
  };
}

function distanceDecoder(decoder: RangeDecoder): (length: number) => number {
  const [slots, near, align] = [evenChances(4 * 64), evenChances(128), evenChances(16)];
  return (length) => {
    const slot = decoder.tree(slots, 64 * Math.min(length - shortestMatch, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < firstSlotWithDirectBits)
      return 1 + base + decoder.reverseTree(near, base - slot, bits);
    const middle = decoder.directBits(bits - alignBits) << alignBits;
    return 1 + base + middle + decoder.reverseTree(align, 0, alignBits);
  };
}

/** Straight after a match, the byte that would have continued it is a context while the two agree. */
function literalDecoder(decoder: RangeDecoder): (previous: number, expected?: number) => number {
  const chances = evenChances(0x300 << literalContextBits);
  return (previous, expected) => {
    const start = 0x300 * (previous >> (8 - literalContextBits));
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const guess = expected === undefined ? -1 : (expected >> place) & 1;
      const bit = decoder.bit(chances, start + 0x100 * (1 + guess) + node);
      if (bit !== guess) expected = undefined;
      node = 2 * node + bit;
    }
    return node & 0xff;
  };
}

export function unpack(packed: Uint8Array, out: Uint8Array): void {
  const decoder = new RangeDecoder(packed);
  const [newLength, repeatedLength] = [lengthDecoder(decoder), lengthDecoder(decoder)];
  const [newDistance, literal] = [distanceDecoder(decoder), literalDecoder(decoder)];
  const [isMatch, isRep, isRep0Long] = [
    evenChances(states),
    evenChances(states),
    evenChances(states),
  ];
  const isOlderRep = evenChances(3 * states);
  /** The distances of the last four matches, the latest first. */
  const reps = new Int32Array(4).fill(1);
  let state = 0;
  for (let at = 0; at < out.length;) {
    const followsMatch = state >= literalStates;
    if (!decoder.bit(isMatch, state)) {
      out[at] = literal(
        at > 0 ? (out[at - 1] ?? 0) : 0,
        followsMatch ? out[at - (reps[0] ?? 0)] : undefined,
      );
      at++;
      state = state < 10 ? Math.max(state - 3, 0) : state - 6;
      continue;
    }
    let age = 0;
    let length = 1;
    let distance: number;
    if (decoder.bit(isRep, state)) {
      while (age < 3 && decoder.bit(isOlderRep, age * states + state)) age++;
      const isLong = age > 0 || decoder.bit(isRep0Long, state);
      if (isLong) length = repeatedLength();
      distance = reps[age] ?? 0;
      state = followsMatch ? 11 : isLong ? 8 : 9;
    } else {
      age = 3;
      length = newLength();
      distance = newDistance(length);
      state = followsMatch ? 10 : 7;
    }
    for (; age > 0; age--) reps[age] = reps[age - 1] ?? 0;
    reps[0] = distance;
    for (; length > 0; length--, at++) out[at] = out[at - distance] ?? 0;
  }
}
