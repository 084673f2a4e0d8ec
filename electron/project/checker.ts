import { basename, dirname } from 'node:path'
import { checkPlan, type CheckOptions } from '#shared/checks/check'
import { definitionsFor } from '#shared/checks/definitions'
import type { Facts, Neighbour, NeighbourKind, PhaseFacts, Sibling } from '#shared/checks/facts'
import type { CheckSettings, Definition, PhaseOverview, Report } from '#shared/checks/model'
import { phaseOverview } from '#shared/checks/phase-overview'
import type { Plan } from '#shared/plan/model'
import { createPlanParser, parsePlan } from '#shared/plan/parse'
import { attempt, isInside } from './disk'
import { describePlan } from './find-plans'
import { inNaturalOrder } from './gsd-names'
import { isSharedNeighbour, neighbourFinder } from './neighbours'
import { phaseAround, PhaseListing, phaseOf, type Phase } from './phases'
import { readPlanFile } from './text-file'
import { remembered } from './remembered'
import { readSettings } from './settings'
import { sourceTree } from './source-tree'
import { recordsExecution } from './summaries'

/** One version of a file's text, and the plan last read from it. */
interface Version extends Neighbour {
  parsed?: { plan: Plan; level?: string }
}

interface Options extends CheckOptions {
  settings?: CheckSettings
  level?: string
}

/** Several times what the largest phase needs at once. */
const keptFiles = 200

/** Checks a project's plans. It keeps the files that it has read lately, until it is told that they changed. */
export class Checker {
  readonly #root: string
  readonly #saved = new Map<string, Version>()
  readonly #unsaved = new Map<string, { version: Version; parse: typeof parsePlan }>()
  readonly #phases = new Map<string, PhaseFacts>()
  #listing: PhaseListing
  #findNeighbour?: ReturnType<typeof neighbourFinder>
  #settings?: CheckSettings
  #source?: Pick<Facts, 'tree'>

  constructor(root: string) {
    this.#root = root
    this.#listing = new PhaseListing(root)
  }

  /** Unsaved text stands in for the file, until it is withdrawn with `undefined`. */
  setText(path: string, text: string | undefined): void {
    const known = this.#unsaved.get(path)
    if (known?.version.text === text) return
    if (text === undefined) {
      this.#unsaved.delete(path)
      this.#saved.delete(path)
    } else this.#unsaved.set(path, { version: { path, text }, parse: known?.parse ?? createPlanParser() })
    if (isSharedNeighbour(basename(path))) this.#phases.clear()
    else this.#phases.delete(phaseAround(this.#root, path).key)
  }

  /** These files or folders were created, changed or removed. */
  invalidate(paths: string[]): void {
    const changed = new Set(paths)
    for (const path of this.#saved.keys())
      for (let above = path; ; above = dirname(above)) {
        if (changed.has(above)) this.#saved.delete(path)
        if (changed.has(above) || above === dirname(above)) break
      }
    this.#listing = new PhaseListing(this.#root)
    this.#phases.clear()
    this.#findNeighbour = this.#settings = this.#source = undefined
  }

  /** Throws when the file cannot be read as text. */
  check(path: string, { settings, level, ...options }: Options = {}): { plan: Plan; report: Report } {
    const plan = this.#plan(path, level)
    return { plan, report: checkPlan(plan, this.#facts(path, settings), options) }
  }

  phase(path: string): PhaseOverview | undefined {
    const phase = this.#phaseFacts(path)
    return phase && phaseOverview(phase)
  }

  definitions(path: string): Definition[] {
    return definitionsFor(this.#facts(path))
  }

  #version(path: string): Version {
    const unsaved = this.#unsaved.get(path)
    if (unsaved) return unsaved.version
    const version = this.#saved.get(path) ?? { path, text: readPlanFile(path).text }
    // A map keeps its keys in the order of insertion, so the first is the least recently used.
    this.#saved.delete(path)
    this.#saved.set(path, version)
    const [oldest = path] = this.#saved.keys()
    if (this.#saved.size > keptFiles) this.#saved.delete(oldest)
    return version
  }

  #plan(path: string, level?: string): Plan {
    const version = this.#version(path)
    if (!version.parsed || version.parsed.level !== level) {
      const parse = this.#unsaved.get(path)?.parse ?? parsePlan
      const dialect = phaseOf(this.#root, path) && 'gsd'
      version.parsed = { plan: parse(version.text, { dialect, level }), level }
    }
    return version.parsed.plan
  }

  #facts(path: string, settings?: CheckSettings): Facts {
    return {
      path,
      past: describePlan(this.#root, path, this.#listing).stage !== 'live',
      settings: settings ?? (this.#settings ??= readSettings(this.#root).settings),
      phase: this.#phaseFacts(path),
      ...(this.#source ??= { tree: sourceTree(this.#root) }),
    }
  }

  #neighbour(phase: Phase, kind: NeighbourKind): Neighbour | undefined {
    this.#findNeighbour ??= neighbourFinder(this.#root, this.#listing)
    const path = this.#findNeighbour(phase, kind)
    return path === undefined ? undefined : attempt(() => this.#version(path))
  }

  #siblings(phase: Phase): Sibling[] {
    const members = new Map(this.#listing.plans(phase))
    // A plan that is open stays in its phase when its file is deleted.
    for (const path of this.#unsaved.keys())
      if (!members.has(path) && phaseOf(this.#root, path)?.key === phase.key)
        members.set(path, { path, name: basename(path) })
    return inNaturalOrder([...members.values()], ({ name }) => name).map(({ path, name, summary }) => ({
      path,
      name,
      executed: recordsExecution(summary),
      plan: () => attempt(() => this.#plan(path)),
    }))
  }

  #phaseFacts(path: string): PhaseFacts | undefined {
    const phase = phaseOf(this.#root, path)
    if (!phase || !isInside(this.#root, path)) return undefined
    return remembered(this.#phases, phase.key, () => {
      const neighbours = new Map<NeighbourKind, Neighbour | undefined>()
      let others: ReturnType<PhaseFacts['otherPhases']> | undefined
      return {
        name: phase.name,
        quick: phase.quick,
        plans: this.#siblings(phase),
        neighbour: (kind) => remembered(neighbours, kind, () => this.#neighbour(phase, kind)),
        otherPhases: () => (others ??= this.#otherPhases(phase)),
      }
    })
  }

  #otherPhases(phase: Phase): ReturnType<PhaseFacts['otherPhases']> {
    const others = this.#listing.phasesIn(phase.parent).filter(({ key }) => key !== phase.key)
    return others.map((other) => ({
      name: other.name,
      plans: [...this.#listing.plans(other).values()].map(({ name }) => name),
      context: () => this.#neighbour(other, 'context'),
    }))
  }
}
