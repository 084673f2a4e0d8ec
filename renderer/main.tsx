// First, so that the host starts while the rest of the page is still being evaluated.
import './workspace/host/connection'
import './ui/theme.css'
import './ui/base.css'
import './ui/controls.css'
import './ui/cards.css'
import './ui/dialog.css'
import type { ReactNode } from 'react'
import { createRoot } from 'react-dom/client'
// Before `App`, so that the shell's styles come after the features' and win a tie.
import { start } from './app/start'
import { App } from './app/App'
import { Broken } from './app/Broken'
import { loadAhead } from './ui/on-demand'
import { invite } from './workspace/host/invite'
import { native } from './workspace/host/route'
import { features } from './workspace/registry/registry'

start()
// The owner's browser tab gets its code from the host, which may go away. A guest's page loads it in `Guest`.
if (!native && !invite) setTimeout(() => void loadAhead(), 1000)
const root = createRoot(document.getElementById('root') as HTMLElement, {
  onUncaughtError(error) {
    console.error(error)
    root.render(<Broken error={error} />)
  },
})
root.render(features.reduce<ReactNode>((app, feature) => feature.wrap?.(app) ?? app, <App />))
