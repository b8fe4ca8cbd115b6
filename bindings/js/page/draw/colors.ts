// The colours of the desktop sandbox.
export const colors = {
  backdrop: "#0d1117",
  floor: "#171e2b",
  wall: "#4a5a78",
  solid: "#2a3448",
  obstacle: "#8594b0",
  body: "#66779a",
  machineBody: "#b08f55",
  machine: "#f2c14e",
  bumper: "#f2548c",
  sensor: "#3fd6b0",
  hole: "#06080c",
  sand: "#e3c078",
  water: "#3f9bf0",
  slope: "#8fd16a",
  wind: "#c9e6f2",
  rope: "#d2ab7a",
  rod: "#b4c0d6",
  spring: "#6fd8e8",
  attractor: "#ffd766",
  repeller: "#c58cff",
  hot: "#ff6a45",
  cold: "#7fd4ff",
  source: "#9be37a",
  well: "#8fa8ff",
  weakForce: "#b8563c",
  strongForce: "#fff2b0",
  cloth: "#1b7a55",
  cushion: "#0f5039",
  ink: "#e8edf5",
  accent: "#ffb648",
  good: "#3fd6b0",
  bad: "#ff4d6a",
};

const family = ["#3d8bfd", "#35b8c9", "#6f7bf7", "#58c4a0", "#7fb2f0"];

/** For a ball that has no colour of its own. */
export const defaultColor = (index: number): string => family[index % family.length] ?? colors.ink;

/** Between two colours of the form #rrggbb or #rgb. */
export function mixed(from: string, to: string, share: number): string {
  const digits = (color: string): string =>
    color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
  const channel = (at: number): string => {
    const [a = 0, b = 0] = [from, to].map((color) => parseInt(digits(color).slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}
