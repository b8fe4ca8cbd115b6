/** Numbers between two bounds from the Lehmer generator, which are the same in every browser. */
export function seeded(seed: number): (least: number, most: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (least, most) => {
    state = (state * 48271) % modulus;
    return least + ((most - least) * state) / modulus;
  };
}
