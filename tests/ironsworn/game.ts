export const ROOT = "campaigns/ragged-coast";
export const LOG = `${ROOT}/SESSION.md`;

export const SHEET = `# Sefa Arnwick

## Stats

| Edge | Heart | Iron | Shadow | Wits |
| --- | --- | --- | --- | --- |
| 3 | 1 | 2 | 1 | 2 |

## Meters

- **Health:** 5 / 5
- **Spirit:** 4 / 5
- **Supply:** 3 / 5
- **Momentum:** +4 (max +10, reset +2)

## Debilities

None

## Assets

- Hound. Health: 2 / 4
`;

export const VOWS = `# Vows

## Active

### Find the drowned bell (dangerous, 8/40 ticks)

### Break the epic winter (formidable, 0/40 ticks)

## Completed

### Bury the ferryman (troublesome, 40/40 ticks)
`;

export const STATE = {
  [`${ROOT}/CHARACTER.md`]: SHEET,
  [`${ROOT}/VOWS.md`]: VOWS,
  [`${ROOT}/BONDS.md`]: "# Bonds\n\nTrack: 3/40 ticks\n\n## Connections\n\n- Saltmere\n",
  [`${ROOT}/TRUTHS.md`]: "# Truths\n\nRegion: the coast\n",
};

export const OPEN_LOG = `# Session log

## Sessions

### Session 1 — 2026-03-01

- Started: 2026-03-01T20:00:00

## Roll log
`;
