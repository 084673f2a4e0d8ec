import type { PhasePlan } from '#shared/checks/model'

export const card = { width: 216, height: 108 }
const gap = { across: 56, down: 20 }
/** Room for the columns' headings. */
const top = 30

export interface Node {
  plan: PhasePlan
  column: number
  x: number
  y: number
}

export interface Edge {
  from: Node
  to: Node
  /** Where `to` names `from`. */
  line: number
  path: string
}

/** An edge that skips a column runs in the gap between two rows, so that it passes behind no card. */
function pathBetween(from: Node, to: Node): string {
  const [x1, y1] = [from.x + card.width, from.y + card.height / 2]
  const [x2, y2] = [to.x - 2, to.y + card.height / 2]
  const bend = gap.across / 2
  const curve = (x: number, y: number, toX: number, toY: number) =>
    `C${x + bend} ${y} ${toX - bend} ${toY} ${toX} ${toY}`
  if (to.column <= from.column) {
    // A cycle has one column. Its edges leave and arrive on the right: downwards inside, and upwards outside.
    const [start, end, reach] = [y1 + 16, y2 - 16, x1 + (from.y < to.y ? 36 : 70)]
    return `M${x1} ${start}C${reach} ${start} ${reach} ${end} ${x1 + 2} ${end}`
  }
  if (to.column === from.column + 1) return `M${x1} ${y1}${curve(x1, y1, x2, y2)}`
  const lane = (to.y > from.y ? to.y : to.y + card.height + gap.down) - gap.down / 2
  return `M${x1} ${y1}${curve(x1, y1, x1 + gap.across, lane)}H${x2 - gap.across}${curve(x2 - gap.across, lane, x2, y2)}`
}

/** Plans in columns by the wave that they would really run in. Those that never would share the last column. */
export function layOut(plans: PhasePlan[]) {
  const waves = [...new Set(plans.map(({ effectiveWave }) => effectiveWave))].sort(
    (a = Infinity, b = Infinity) => a - b,
  )
  const nodes = new Map<string, Node>()
  const byId = new Map<string, Node>()
  /** A plan stands near those that it waits for, which spares most crossings. */
  function pull({ dependsOn }: PhasePlan) {
    const heights = dependsOn.flatMap(({ id }) => byId.get(id)?.y ?? [])
    return heights.reduce((sum, y) => sum + y / heights.length, 0)
  }
  const columns = waves.map((wave, column) => {
    const x = column * (card.width + gap.across)
    const members = plans
      .filter(({ effectiveWave }) => effectiveWave === wave)
      .map((plan) => ({ plan, pull: pull(plan) }))
      .sort((a, b) => a.pull - b.pull)
    for (const [row, { plan }] of members.entries()) {
      const node = { plan, column, x, y: top + row * (card.height + gap.down) }
      nodes.set(plan.path, node)
      byId.set(plan.id, node)
    }
    return { wave, x, nodes: members.flatMap(({ plan }) => nodes.get(plan.path) ?? []) }
  })
  const edges = [...nodes.values()].flatMap((to) =>
    to.plan.dependsOn.flatMap(({ id, line }): Edge[] => {
      const from = byId.get(id)
      return from ? [{ from, to, line, path: pathBetween(from, to) }] : []
    }),
  )
  const rows = Math.max(0, ...columns.map((column) => column.nodes.length))
  return {
    columns,
    edges,
    width: columns.length * (card.width + gap.across) - (waves.includes(undefined) ? 0 : gap.across),
    height: top + rows * (card.height + gap.down),
  }
}
