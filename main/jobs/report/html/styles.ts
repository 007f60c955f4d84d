export const STYLES = `
:root { color-scheme: light dark; --ground: #f6f7f9; --card: #fff; --ink: #1b2029; --faint: #5a6372; --rule: #dde1e7;
  --accent: #1f5fc4; --wash: #a9c5ef; --warn: #8a5200; --warn-ground: #fff3da; --bad: #b3261e; --bad-ground: #fde3e0;
  --good: #17693a; --good-ground: #d9f2e1; --signal: #d98200; }
@media (prefers-color-scheme: dark) { :root { --ground: #14171c; --card: #1d2128; --ink: #e5e8ed; --faint: #9ba4b2;
  --rule: #333944; --accent: #82b1ff; --wash: #35517f; --warn: #f2c063; --warn-ground: #3a2e14; --bad: #ff9d94;
  --bad-ground: #4d2523; --good: #86d9a4; --good-ground: #1c3f2a; --signal: #f2b040; } }
* { box-sizing: border-box; }
body { margin: 0; background: var(--ground); color: var(--ink); font: 14px/1.5 system-ui, sans-serif; }
main { max-width: 1160px; margin: 0 auto; padding: 28px 20px 48px; }
h1 { margin: 0; font-size: 22px; line-height: 1.25; overflow-wrap: anywhere; }
h2 { margin: 30px 0 10px; font-size: 16px; }
h3 { margin: 0 0 6px; font-size: 12px; color: var(--faint); font-weight: 600; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
code { font-size: 12px; overflow-wrap: anywhere; }
.note { margin: 4px 0 0; color: var(--faint); font-size: 13px; }
.bad { color: var(--bad); }
.card, .tiles > div, .table, .pages { background: var(--card); border: 1px solid var(--rule); border-radius: 8px; }
.card { padding: 14px 16px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 10px; margin: 18px 0 0; }
.tiles > div { padding: 10px 14px; }
.tiles dt { color: var(--faint); font-size: 13px; }
.tiles dd { margin: 0; font-size: 24px; font-weight: 600; line-height: 1.3; }
.tiles dd.note { font-size: 12px; font-weight: 400; }
.notices { margin: 14px 0 0; padding: 10px 14px 10px 32px; border-radius: 8px; background: var(--warn-ground); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 14px; text-align: left; vertical-align: top; }
th { color: var(--faint); font-size: 12px; font-weight: 600; }
td { border-top: 1px solid var(--rule); overflow-wrap: break-word; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.chart { padding: 8px 6px 0 26px; }
.chart svg { display: block; overflow: visible; shape-rendering: crispEdges; }
.chart text { fill: var(--faint); font-size: 11px; }
.chart line { stroke: var(--rule); }
.wide { fill: var(--wash); background: var(--wash); }
.narrow { fill: var(--accent); background: var(--accent); }
.signal { fill: var(--signal); background: var(--signal); }
.reach { fill: transparent; }
a:hover .reach { fill: var(--rule); }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; margin: 0 0 6px; color: var(--faint); font-size: 13px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
details + details { border-top: 1px solid var(--rule); }
summary { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 16px; padding: 9px 14px; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before { content: ""; width: 7px; height: 7px; border: solid var(--faint); border-width: 0 2px 2px 0;
  rotate: -45deg; }
[open] > summary::before { rotate: 45deg; }
summary strong { min-width: 5.2em; overflow-wrap: anywhere; }
summary .value { color: var(--faint); font-variant-numeric: tabular-nums; }
summary .value b { color: var(--ink); font-weight: 600; }
summary .rest { margin-left: auto; }
.gauge { width: 90px; height: 6px; border-radius: 3px; background: var(--rule); overflow: hidden; }
.gauge i { display: block; height: 100%; background: var(--accent); }
.chip { display: inline-block; margin: 1px 0 1px 4px; padding: 0 8px; border-radius: 10px; font-size: 12px;
  background: var(--ground); color: var(--faint); }
.chip.flag { background: var(--warn-ground); color: var(--warn); }
.chip.bad { background: var(--bad-ground); color: var(--bad); }
td .chip { margin: 1px 4px 1px 0; }
.page { display: flex; gap: 18px; padding: 4px 14px 18px; scroll-margin-top: 48px; }
.pictures { flex: 0 0 200px; }
.pictures figure { margin: 0 0 10px; }
.pictures img { display: block; width: 100%; height: auto; border: 1px solid var(--rule); background: #fff; }
.texts { flex: 1; min-width: 0; }
.texts > * + * { margin-top: 14px; }
.texts table { table-layout: fixed; }
.texts td { white-space: pre-line; unicode-bidi: plaintext; text-align: start; overflow-wrap: anywhere; }
.excerpts th:first-child { width: 24%; }
del, ins { border-radius: 2px; text-decoration: underline; text-underline-offset: 3px; }
del { background: var(--bad-ground); text-decoration-color: var(--bad); text-decoration-style: dotted; }
ins { background: var(--good-ground); text-decoration-color: var(--good); }
.facts { display: grid; grid-template-columns: max-content 1fr; gap: 4px 20px; margin: 0; }
.facts dt { color: var(--faint); }
.facts dd { margin: 0; min-width: 0; overflow-wrap: anywhere; }
@media (max-width: 760px) { .page { display: block; } .pictures { display: flex; gap: 10px; }
  .pictures figure { flex: 0 1 200px; } th, td { padding-inline: 8px; } .gauge { display: none; } }
@media print { body { background: none; } * { print-color-adjust: exact; } tr { break-inside: avoid; } }
`;
