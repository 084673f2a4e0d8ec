import * as v from 'valibot'

const whole = v.pipe(v.number(), v.integer(), v.minValue(-100_000), v.maxValue(100_000))
const box = v.object({ x: whole, y: whole, width: whole, height: whole })
const look = v.partial(
  v.object({ bounds: box, maximised: v.boolean(), theme: v.picklist(['system', 'light', 'dark']) }),
)

type Box = v.InferOutput<typeof box>

/** What the window needs to know of its last run before the host has answered. */
export type Look = v.InferOutput<typeof look>

export const parseLook = (saved: unknown): Look => v.parse(look, saved)

/** Shrinks and moves a window until it lies on a screen, which may have changed since it was there. */
export function fitted(window: Box, screen: Box): Box {
  const width = Math.min(window.width, screen.width)
  const height = Math.min(window.height, screen.height)
  return {
    x: Math.max(screen.x, Math.min(window.x, screen.x + screen.width - width)),
    y: Math.max(screen.y, Math.min(window.y, screen.y + screen.height - height)),
    width,
    height,
  }
}
