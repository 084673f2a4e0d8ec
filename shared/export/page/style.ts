import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline'
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?inline'

/** The window's fonts and colours, inside the page. */
export const style = `
@font-face { font-family: Sans; font-weight: 100 900; src: url(${inter}) }
@font-face { font-family: Mono; font-weight: 100 800; src: url(${mono}) }
:root { color-scheme: light dark; --page: light-dark(#fff, #17181b); --panel: light-dark(#f7f7f5, #1f2025);
  --sunken: light-dark(#efefec, #2b2d33); --line: light-dark(#e0e0dc, #363841);
  --text: light-dark(#1d1f24, #e6e7ea); --quiet: light-dark(#62666f, #9da2ad);
  --accent: light-dark(#2b59c8, #8dabf7); --special: light-dark(#7a3db8, #c7a2f2);
  --good: light-dark(#17703c, #72d197); --warning: light-dark(#865a00, #e8bb5c); --blocker: light-dark(#b92d22, #f5948b);
  --mono: Mono, ui-monospace, monospace }
* { font-variant-ligatures: none !important }
body { max-width: 50rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.6 Sans, system-ui, sans-serif; overflow-wrap: break-word; text-rendering: geometricPrecision }
h1, h2, h3, h4, h5, h6 { margin: 1.4em 0 .5em; font-size: 1em; font-weight: 620; line-height: 1.3; letter-spacing: -.012em; break-after: avoid }
h1 { font-size: 1.75em } h2 { font-size: 1.3em } h3 { font-size: 1.1em }
strong, b, th, .strong { font-weight: 620 }
p, ul, ol, pre, .table, blockquote, figure { margin: .6em 0 }
p { white-space: pre-wrap; unicode-bidi: plaintext } p:empty { display: none }
ul, ol { padding: 0 } li { margin-inline-start: 1.6em } li > *, li > p { margin-block: .15em } li::marker { color: var(--quiet) }
a, .link, .id { color: var(--accent); text-decoration: none } a:hover { text-decoration: underline }
code, .code, .tag, .comment, .target { font: .86em/1.55 var(--mono) }
:not(pre) > code { padding: .1em .3em; border-radius: 4px; background: color-mix(in srgb, var(--sunken) 70%, transparent); box-decoration-break: clone }
.tag, .target, .meta, .label, .language, .image, summary { color: var(--quiet) } .target { font-size: .78em } .comment { color: var(--special) }
pre { padding: .7em 1em; border-radius: 8px; background: var(--panel); line-height: 1.3; white-space: pre-wrap; overflow-wrap: anywhere; orphans: 4; widows: 4 }
.language { float: right; margin-left: 1em; font: .75em Sans, sans-serif }
.tok-keyword, .tok-meta, .tok-macroName { color: var(--special) } .tok-string, .tok-string2, .tok-inserted { color: var(--good) }
.tok-number, .tok-bool, .tok-atom, .tok-typeName, .tok-className { color: var(--warning) }
.tok-propertyName, .tok-definition, .tok-heading, .tok-link { color: var(--accent) }
.tok-comment, .tok-punctuation { color: var(--quiet) } .tok-deleted, .error { color: var(--blocker) }
blockquote { padding-inline-start: 1em; border-inline-start: 3px solid var(--line); color: var(--quiet) }
blockquote.alert { padding: .1em 1em; border-color: var(--tone); border-radius: 6px; color: inherit;
  background: color-mix(in srgb, var(--tone) 8%, transparent); break-inside: avoid }
.alert-title { display: block; color: var(--tone) }
.alert.note { --tone: var(--accent) } .tip { --tone: var(--good) } .important { --tone: var(--special) }
.warning { --tone: var(--warning) } .caution { --tone: var(--blocker) }
.tickable { list-style: none } .tickable > p > .box { margin-inline-start: -1.45em }
.box { display: inline-grid; place-content: center; box-sizing: border-box; width: 1em; height: 1em; margin-inline-end: .45em;
  border: 1.5px solid var(--quiet); border-radius: 4px; vertical-align: -.15em }
.done { border-color: var(--good); background: var(--good); vertical-align: .1em }
.done::before { content: ''; width: .22em; height: .48em; margin-top: -.12em; border: solid var(--page); border-width: 0 2px 2px 0; rotate: 45deg }
sup { line-height: 0 } span.note { color: var(--accent); font-weight: 620 } p:has(> .note:first-child) { font-size: .9em }
.table { overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; box-decoration-break: clone;
  background: linear-gradient(var(--page) 0 0) left / 24px 100% no-repeat local, linear-gradient(var(--page) 0 0) right / 24px 100% no-repeat local,
    linear-gradient(to right, #8886, transparent) left / 18px 100% no-repeat, linear-gradient(to left, #8886, transparent) right / 18px 100% no-repeat }
table { width: 100%; border-collapse: collapse; font-size: .92em } table:has(th:nth-child(6)) { font-size: .84em }
th, td { padding: .35em .75em; text-align: start; vertical-align: top } td { border-top: 1px solid var(--line) }
th { background: var(--panel) } table:has(th:nth-child(6)) th { min-width: 4.4em }
.comment-box { display: block; padding: .35em .9em; border: 1px dashed var(--quiet); border-radius: 8px; color: var(--quiet); font-size: .92em }
.details-edge { display: block; margin: .3em 0; border-top: 1px dashed var(--quiet) }
kbd { padding: .1em .3em; border: 1px solid var(--line); border-radius: 4px; font: .86em var(--mono) }
.drawing { container-type: inline-size } .drawing code { display: block; clear: both; font-size: clamp(6px, 100cqw / var(--columns) / .605, .86em); line-height: 1.3 }
hr { margin: 1.5em 0; border: 0; border-top: 1px solid var(--line) }
img { display: block; max-width: 100%; height: auto } .image { font-size: .88em } .image img { margin-bottom: .3em }
math { font-size: 1.1em } math[display=block] { margin: .6em 0; padding-block: .2em; overflow: auto hidden }
figure, .summary, .task, .thread, header { padding: .7em 1.1em; border: 1px solid var(--line); border-radius: 10px; box-decoration-break: clone }
figure img { margin: .4em auto } summary { font-size: .85em; cursor: pointer; break-after: avoid }
.summary { background: var(--panel); font-size: .9em } .summary > p { margin: .15em 0 .3em } .summary pre { margin: 0; padding: .5em 0 0 }
:is(.summary, .paper) .tok-string { color: inherit } .summary li { margin-inline-start: 1em } .summary li:only-child { margin: 0; list-style: none }
.minor ul { color: var(--quiet); font-size: .92em } .minor .code { color: var(--text) }
.minor li { display: inline; margin: 0 } .minor li + li::before { content: ' · ' }
.task, .thread { margin: .8em 0 } .task > h3 { margin: .2em 0 .5em } .badges { float: right; margin-left: 1em }
.badge { padding: .15em .7em; border-radius: 1em; background: var(--sunken); color: var(--quiet); font-size: 11px; font-weight: 550; letter-spacing: 0 }
.pause { background: color-mix(in srgb, var(--accent) 13%, transparent); color: var(--accent) }
.field { display: flow-root; margin: .35em 0; padding-left: 8.6em }
.field > .label { float: left; width: 9.4em; margin-left: -10em; font-size: .86em; line-height: 1.86 }
.field > div > :first-child, .field > ul, .field > div > :first-child > li:first-child > p:first-child { margin-top: 0 }
.field > div > :last-child, .field > ul { margin-bottom: 0 } .field :is(h1, h2, h3) { font-size: 1em }
.part { margin: .3em 0 } .part > .label { float: left; margin-right: .6em; font-size: .86em; font-weight: 560; line-height: 1.86 }
.part > div > :first-child { margin-top: 0 } .part .part { clear: left }
article + article, nav + article { margin-top: 4rem; break-before: page }
header { margin-bottom: 1.5em; padding-block: 1em; background: var(--panel) } header h1 { margin: .15em 0 .5em } .status + dl { margin-top: .4em }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15em 1.25em; margin: 0; font-size: .9em; overflow-wrap: anywhere }
dt { grid-column: 1; color: var(--quiet) } dd { grid-column: 2; margin: 0; white-space: pre-wrap; unicode-bidi: plaintext }
.status { color: var(--warning); font-size: .8em; font-weight: 700; letter-spacing: .06em; text-transform: uppercase }
.approved { color: var(--good) } .meta { font-size: .85em }
.thread, tr { break-inside: avoid } .thread > * { margin: .3em 0 } .thread > blockquote { white-space: pre-wrap; unicode-bidi: plaintext }
.reply { padding-inline-start: 1em; border-inline-start: 1px solid var(--line) } .reply > * { margin: .2em 0 }
.review { margin-top: 3rem; border-top: 2px solid var(--line) }
@media screen and (width < 560px) { .field { padding: 0 } .field > .label { float: none; margin: 0 } }
@media screen { .paper { display: none } }
@page { margin: 18mm }
@media print {
  :root { color-scheme: light } body { max-width: none; padding: 0; font-size: 10pt }
  details::details-content { content-visibility: visible } details pre { font-size: .85em } summary { list-style: none }
  .summary > details:not([open]) { display: none } .paper pre { font-size: .85em }
  img { max-height: 230mm; object-fit: contain }
  .table { overflow: visible; background: none } table { overflow-wrap: anywhere } th { min-width: 7em }
  table:has(th:nth-child(6)) { font-size: .72em } table:has(th:nth-child(6)) :is(th, td) { padding-inline: .4em }
  table:has(th:nth-child(13)) th { min-width: 0 }
}
`
