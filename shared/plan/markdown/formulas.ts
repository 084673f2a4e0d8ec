const names = (list: string) => new Set(list.trim().split(/\s+/))

/** Commands that draw all that they are given. `\phantom`, `\color`, `\rlap`, `\kern` and `\def` are not among them. */
const commands = names(`
  alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau upsilon
  phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell hbar infty partial nabla
  frac dfrac tfrac binom sqrt sum prod int iint oint bigcup bigcap limits lim sup inf min max arg argmin argmax
  log ln lg exp sin cos tan arcsin arccos arctan sinh cosh tanh det dim deg gcd Pr mod bmod pmod operatorname
  times cdot div pm mp ast star circ bullet oplus otimes odot cup cap setminus land lor wedge vee neg lnot not
  le leq ge geq lt gt ne neq ll gg approx sim simeq cong equiv propto prec succ mid parallel perp top bot
  in notin ni subset subseteq supset supseteq emptyset varnothing forall exists therefore angle prime dagger checkmark
  to gets mapsto rightarrow leftarrow leftrightarrow Rightarrow Leftarrow Leftrightarrow longrightarrow implies iff
  uparrow downarrow dots ldots cdots vdots ddots quad qquad displaystyle
  left right big Big bigl bigr Bigl Bigr langle rangle lfloor rfloor lceil rceil lvert rvert lVert rVert vert Vert
  text textbf textit texttt textrm mathrm mathbf mathit mathsf mathtt mathbb mathcal boldsymbol
  hat widehat bar tilde vec dot ddot overline underline overbrace underbrace overset underset boxed`)

const environments = /\\(?:begin|end)\{(?:aligned|align\*?|gathered|cases|[pbBvV]?matrix)\}/g

/** `%` starts a comment, `#` names a macro's argument, and `\!` and `\\[-1em]` pull words over one another. */
const mayHide = /[%#$]|\\!|[^\n -~\p{L}\p{Sm}]|\p{Default_Ignorable_Code_Point}/u

const longest = 2000

/** In letters. A formula does not wrap, so the end of a longer row, or words after a run of spaces, would leave the page. */
const widestRow = 80

const widthOf = (row: string) =>
  row
    .replace(/\\qquad/g, '????')
    .replace(/\\quad/g, '??')
    .replace(/\\(?:text|math|operatorname|left|right|[dt]?frac)[a-z]*| (?= )/g, '')
    .replace(/\\(?:[a-zA-Z]+|.)/g, '?')
    .replace(/[{}_^&\n]/g, '').length

/** Whether the picture of some TeX shows every word of it. Any other is left as text. */
export function isPlainFormula(tex: string): boolean {
  if (tex.length > longest || !/\S/.test(tex) || /\\\\\s*\[/.test(tex)) return false
  const rest = tex.replace(/\\[\\%#$]/g, ' ').replace(environments, ' ')
  return (
    tex
      .replace(environments, '')
      .split('\\\\')
      .every((row) => widthOf(row) <= widestRow) &&
    !mayHide.test(rest) &&
    [...rest.matchAll(/\\([a-zA-Z]+)/g)].every(([, name = '']) => commands.has(name))
  )
}

/** Whether what stands between two dollar signs in a sentence is mathematics, and not prices or shell variables. */
export function readsAsFormula(tex: string): boolean {
  const bare = tex.replace(/\\(?:text|math|operatorname)\w*\{[^{}]*\}|[_^]\{\w+\}|\\[a-zA-Z]+/g, '?')
  return !/^[\s{]|[\s/:=,;-]$|\p{L}{4}|[A-Z]{3}|\w\w \w|["`]/u.test(bare) && isPlainFormula(tex)
}
