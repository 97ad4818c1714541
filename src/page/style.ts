import { DAG_STYLE, inBothSchemes } from '../drawing/dag/style.js';
import { MOVE_KINDS } from '../format/vocabulary.js';

const variables = inBothSchemes(
  (palette) =>
    `:root{${Object.entries(palette)
      .map(([name, colour]) => `--${name}:${colour}`)
      .join(';')}}`,
);

export const PAGE_STYLE = `${DAG_STYLE}${variables}
${MOVE_KINDS.map((kind) => `.${kind}{--hue:var(--${kind})}`).join('')}
*{box-sizing:border-box}
body{margin:0;height:100vh;height:100dvh;display:grid;color:var(--ink);background:var(--paper);
  font:14px/1.45 system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;
  grid-template:"header header" auto "main aside" minmax(0,1fr) "footer footer" auto/minmax(0,1fr) clamp(320px,28vw,460px)}
header,footer{display:flex;align-items:center;gap:8px;padding:8px 16px;background:var(--card)}
header{grid-area:header;gap:12px;border-bottom:1px solid var(--rule)}
footer{grid-area:footer;border-top:1px solid var(--rule)}
main{grid-area:main;position:relative}
aside{grid-area:aside;overflow:auto;overflow-wrap:anywhere;padding:12px 16px 24px;background:var(--card);border-left:1px solid var(--rule)}
h1{margin:0;font-size:17px}
header h1,output{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
h2{margin:8px 0 2px;font-size:19px;line-height:1.25}
h3{margin:20px 0 6px;font-size:13px}
h3 .quiet{margin-left:4px;font-weight:400}
aside>section:first-child h3{margin-top:2px}
p,pre{margin:6px 0}
ul{margin:0;padding:0;list-style:none}
aside>section{content-visibility:auto;contain-intrinsic-size:auto 600px;margin:0 -4px;padding:0 4px 4px}
li+li{margin-top:6px}
li ul{margin:2px 0 0 12px}
dl{display:grid;grid-template-columns:auto 1fr;gap:5px 14px;margin:0}
dd{margin:0;font-variant-numeric:tabular-nums}
summary{cursor:pointer;font-size:13px}
section>details>summary{margin:6px 0;color:var(--quiet)}
li details>:not(summary){margin:4px 0 4px 14px}
figure{margin:8px 0}
figure svg{display:block;max-width:100%;height:auto}
figure .paper{fill:var(--card)}
figure .ink{fill:var(--ink)}
figure .quiet{fill:var(--quiet)}
figure .grid{stroke:var(--rule)}
pre,code,kbd{font:12px/1.5 ui-monospace,Menlo,Consolas,monospace}
pre{padding:8px;max-height:20em;overflow:auto;white-space:pre-wrap;overflow-wrap:anywhere;background:var(--paper);border-radius:5px}
kbd{padding:1px 5px;border:1px solid var(--rule);border-radius:4px}
button,#search{min-height:30px;padding:3px 10px;font:inherit;color:inherit;background:var(--card);border:1px solid var(--rule);border-radius:6px}
button{flex:none;cursor:pointer}
button:hover{border-color:var(--quiet)}
:focus-visible{outline:2px solid var(--ink);outline-offset:1px}
#chain{white-space:nowrap}
button#chain{font-size:12px;border-radius:15px}
#search{margin-left:auto;min-width:90px;width:calc(clamp(320px,28vw,460px) - 32px);flex:0 1 auto;background:var(--paper)}
#time{flex:0 0 34%;min-width:0;margin:0 8px;accent-color:var(--quiet)}
output{flex:1;font-size:13px;color:var(--quiet)}
output b{margin-right:4px;color:var(--ink)}
.past{padding:2px 8px;color:var(--card);background:var(--ink);border-radius:9px}
nav{position:absolute;right:12px;bottom:12px;display:flex;gap:6px;font-size:13px}
nav button{min-width:32px}
.quiet{color:var(--quiet)}
.prose{white-space:pre-wrap}
.lead{margin:10px 0;font-size:15px}
.kind{font-size:12px;color:var(--hue)}
.head{display:flex;align-items:baseline;gap:8px;margin:0}
.head b{min-width:0}
.head .kind,.badge{flex:none}
article>.head{align-items:center}
.badge{align-self:center}
.move .badge{margin-left:auto}
.back{min-height:24px;padding:0;color:var(--quiet);border:0}
.move{display:block;width:100%;padding:6px 8px 7px 10px;text-align:left;border-left:4px solid var(--hue)}
.move:hover{background:var(--paper);border-left-color:var(--hue)}
.move.void .head b{text-decoration:line-through}
.words,.relation,.reason{display:block;font-size:13px}
.reason{margin-top:4px;padding-left:8px;font-size:12px;color:var(--quiet);border-left:2px solid var(--hue)}
.relation{font-size:12px;font-weight:600;color:var(--quiet)}
.move .alarm{display:block;margin-top:4px}
.alarm{padding:2px 6px;font-size:12px;font-weight:600;background:var(--paper);border:1px solid var(--quiet);border-radius:4px}
.notice{grid-area:1/1/-1/-1;max-width:42em;margin:12vh auto;padding:0 20px}
.notice h1{font-size:28px}
.notice pre{background:var(--card);border:2px solid var(--ink)}
#canvas{display:block;width:100%;height:100%;cursor:grab;touch-action:none;user-select:none;-webkit-user-select:none;outline:0}
.card{cursor:pointer}
.card:hover .face{stroke:var(--quiet)}
.ring{fill:none;stroke:var(--hue);stroke-width:3;vector-effect:non-scaling-stroke}
.ring.touched{stroke-dasharray:6 4}
.missed{opacity:.3}
.unlit{opacity:.7}
.dag .lit .edge{stroke:var(--ink)}
.knob rect{fill:var(--card);stroke:var(--line)}
.knob.line rect{stroke-dasharray:3 2}
.knob:hover rect{stroke:var(--ink)}
.far,.afar .near,.afar .knob{display:none}
.afar .far,.afar .shut{display:inline}
.afar .shut *{transform:scale(1.9);transform-origin:4px 9px}
.afar .void .title{text-decoration:line-through}
.afar .void .title,.afar .pruned .title{fill:var(--quiet)}
.dag .afar .edge{stroke-width:2.2}
.dag .afar .under{stroke-width:3.5}
.dag .afar .combines{stroke-width:7}
.dag .afar .face{stroke-width:2}
@media (max-width:760px){
  body{grid-template:"header" auto "main" minmax(0,5fr) "aside" minmax(0,5fr) "footer" auto/minmax(0,1fr)}
  header,footer{gap:8px;padding:8px 12px}
  aside{padding:8px 12px 16px;border-left:0;border-top:1px solid var(--rule)}
  footer{flex-wrap:wrap;row-gap:2px}
  header h1{flex:1}
  #search{width:96px;font-size:16px}
  #time{flex:1}
  output{flex-basis:100%;line-height:22px}
  .wide,[data-action=in],[data-action=out]{display:none}
}
`;
