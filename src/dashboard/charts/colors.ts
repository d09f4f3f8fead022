// Blue is well and orange is not. People with any common color blindness can tell those apart, on white and on slate.
export const BLUE = '#2f7fc1';
const DEEP_BLUE = '#1b5c9e';
const PALE_BLUE = '#a3cdee';
const AMBER = '#f0b35b';
export const ORANGE = '#d4561e';
export const GRAY = '#98a2b1';

/** For the charts that take CSS. It is lighter in the dark theme. */
export const ACCENT = 'var(--accent)';

/** Okabe and Ito's, for classes that have no order. */
const UNORDERED = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#c9bb1e'];

export const LEFT = 'Left';

export interface Swatch {
  label: string;
  color: string;
}

export const RISK_BANDS: Swatch[] = [
  { label: 'Under 25%', color: BLUE },
  { label: '25 to 50%', color: PALE_BLUE },
  { label: '50 to 75%', color: AMBER },
  { label: '75% and over', color: ORANGE },
];

export function riskBand(risk: number): Swatch {
  return RISK_BANDS[Math.min(RISK_BANDS.length - 1, Math.floor(risk * RISK_BANDS.length))];
}

export function unorderedColor(position: number): string {
  return UNORDERED[position % UNORDERED.length];
}

/** Returns the color of a class. Anything else, such as having left, is gray. */
export function classColors({
  classes,
  adverseClasses,
}: {
  classes: string[];
  adverseClasses: string[];
}): (label: string) => string {
  const good = classes.length - adverseClasses.length;
  const colors =
    adverseClasses.length === 0
      ? classes.map((_, position) => unorderedColor(position))
      : [
          ...ramp(good > 2 ? DEEP_BLUE : BLUE, PALE_BLUE, good),
          ...ramp(ORANGE, AMBER, adverseClasses.length).reverse(),
        ];
  // The API tells a class that is itself called Left from having left.
  const names = classes.map((name) => (name === LEFT ? `${name} (predicted)` : name));
  return (label) => colors[names.indexOf(label)] ?? GRAY;
}

function ramp(from: string, to: string, length: number): string[] {
  const channel = (color: string, at: number) => parseInt(color.slice(at, at + 2), 16);
  return Array.from({ length }, (_, step) => {
    const share = step / Math.max(1, length - 1);
    const mixed = [1, 3, 5].map((at) =>
      Math.round(channel(from, at) * (1 - share) + channel(to, at) * share),
    );
    return `rgb(${mixed.join(',')})`;
  });
}
