import { createContext, use, useEffect, useState, type ComponentType } from 'react'
import { Banner } from './Banner'

const loaders = new Set<() => Promise<unknown>>()

/** Declares code that is loaded when it is first needed, so that `loadAhead` knows of it. */
export function loadable<Module>(load: () => Promise<Module>): () => Promise<Module> {
  loaders.add(load)
  return load
}

/** Loads all such code now, for a page whose server may go away. What fails is tried again when it is needed. */
export async function loadAhead(): Promise<void> {
  // What is loaded may declare more.
  while (loaders.size > 0) {
    const batch = [...loaders]
    loaders.clear()
    await Promise.allSettled(batch.map((load) => load()))
  }
}

export const loadFailure = 'This part of Planroom could not be loaded. Reload the page once it is connected.'

/** What stands in for a component whose code is on its way, or has failed to come. */
export const StandIn = createContext<ComponentType<{ failed: boolean }>>(
  ({ failed }) => failed && <Banner tone="warning">{loadFailure}</Banner>,
)

/**
 * A component whose code is loaded when it is first shown. React's `lazy` would hold it back for 300 ms.
 * `Fallback` is for one that must work without that code: it is drawn until the code comes, and if it never does.
 */
export function onDemand<Props extends object>(
  fetch: () => Promise<ComponentType<Props>>,
  Fallback?: ComponentType<Props>,
) {
  let loaded: ComponentType<Props> | undefined
  const load = loadable(async () => (loaded = await fetch()))
  return function OnDemand(props: Props) {
    const Missing = use(StandIn)
    const [Component, show] = useState(() => loaded)
    const [failed, setFailed] = useState(false)
    useEffect(() => {
      if (!Component)
        load().then(
          (component) => show(() => component),
          () => setFailed(true),
        )
    }, [Component])
    const Shown = Component ?? Fallback
    return Shown ? <Shown {...props} /> : <Missing failed={failed} />
  }
}
