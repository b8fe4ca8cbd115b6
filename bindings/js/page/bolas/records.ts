// The best winning score of each level. A browser that refuses storage keeps them for the visit.

const key = (level: number): string => `carom.bolas.1.best.${level}`;
const known = new Map<number, number>();

/** Zero for a level that has not been won. */
export function bestScore(level: number): number {
  try {
    if (!known.has(level)) known.set(level, Number(localStorage.getItem(key(level))) || 0);
  } catch {
    known.set(level, 0);
  }
  return known.get(level) ?? 0;
}

/** Returns whether it is a new best. */
export function recordScore(level: number, score: number): boolean {
  if (score <= bestScore(level)) return false;
  known.set(level, score);
  try {
    localStorage.setItem(key(level), String(score));
  } catch {
    // It is still in `known`.
  }
  return true;
}
