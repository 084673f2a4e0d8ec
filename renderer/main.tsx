// First, so that the host starts while the rest of the page is still being evaluated.
import './app/connection'
import './ui/theme.css'
import './ui/base.css'
import './ui/controls.css'
import './ui/cards.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/App'
import { native } from './app/route'
import { start } from './app/start'
import { invite } from './share/invite'
import { loadAhead, onDemand } from './ui/on-demand'

const Guest = onDemand(() => import('./share/Guest').then((module) => module.Guest))

start()
// The owner's browser tab gets its code from the host, which may go away. A guest's page sees to this itself.
if (!native && !invite) setTimeout(() => void loadAhead(), 1000)
createRoot(document.getElementById('root') as HTMLElement).render(
  invite ? (
    <Guest invite={invite}>
      <App />
    </Guest>
  ) : (
    <App />
  ),
)
