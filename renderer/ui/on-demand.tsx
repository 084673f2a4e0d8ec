import { useEffect, useState, type ComponentType } from 'react'
import { complain } from './toasts'

/** A component whose code is loaded when it is first shown. React's `lazy` would hold it back for 300 ms. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let loaded: ComponentType<Props> | undefined
  return function OnDemand(props: Props) {
    const [Component, show] = useState(() => loaded)
    useEffect(() => {
      if (!Component) load().then((component) => show(() => (loaded = component)), complain)
    }, [Component])
    return Component ? <Component {...props} /> : null
  }
}
