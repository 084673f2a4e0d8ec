const phaseId = String.raw`\d+[A-Za-z]?(?:\.\d+)*`
const projectCode = /^[A-Z][A-Z\d]*(?:\.\d+)?-(?=\d)/

const unpadded = (id: string) => id.toLowerCase().replace(/(?<!\d)0+(?=\d)/g, '')

/** An id without case or zero padding, so that `03-01` equals `3-1`, but `3.1` does not equal `3.10`. */
export const idKey = (id: string) => unpadded(id.replace(projectCode, ''))

const leadingPhase = new RegExp(`^(${phaseId})(?:(-\\d+)(?=-|$))?(?![a-z\\d])`)

/** The ids that a phase's name may stand for. `02-01-login` is phase 2-1, or phase 2 with a slug that starts with digits. */
export function phaseKeys(name: string): string[] {
  const [, phase, more] = leadingPhase.exec(idKey(name).replace(/^phase[-_ ]?/, '')) ?? []
  if (phase === undefined) return []
  return more ? [phase + more, phase] : [phase]
}

/** Whether a phase's name opens with an id as it is written, whatever its form: `P0.3-tax` with `P0.3`. */
export const opensWithId = (name: string, id: string) =>
  `${unpadded(name).replace(/^phase[-_ ]?/, '')}-`.startsWith(`${unpadded(id)}-`)

const padded = (id: string) => id.replace(/\d+/g, (digits) => digits.padStart(12, '0'))

/** Whether an id in lower case sorts before another, with numbers compared by their value. */
export const comesBefore = (a: string, b: string) => padded(a) < padded(b)

export interface PlanName {
  /** The file's name without `-PLAN.md`: `07-01-login`. */
  full: string
  /** As `depends_on` should write it: `07-01`. */
  id: string
  /** Its number in the phase, as the name writes it: `01`. */
  number?: string
}

const numberedPlan = new RegExp(
  `^((?:[A-Z][A-Z\\d]*-)?[A-Z]?${phaseId})-(\\d+[a-z]?)(?:-(\\d+[a-z]?))?(?=-|$)`,
)

/** A plan's id comes from its file name, never from its frontmatter. */
export function planName(fileName: string, phaseName: string): PlanName {
  const full = fileName
    .replace(/\.md$/i, '')
    .replace(/(?:^|-)PLAN(?=-|$)/i, '')
    .replace(/^-/, '')
  const [, phase, second, third] = numberedPlan.exec(full) ?? []
  if (third && phaseName.startsWith(`${phase}-${second}-`))
    return { full, id: `${phase}-${second}-${third}`, number: third }
  if (second) return { full, id: `${phase}-${second}`, number: second }
  const nested = /^PLAN-(\d+[a-z]?)(?=[-.])/i.exec(fileName)?.[1]
  return { full, id: nested ?? (full || 'PLAN'), number: nested }
}
