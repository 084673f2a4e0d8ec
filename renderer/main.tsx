import { createRoot } from 'react-dom/client'
import { Connection } from '#shared/client/connection'
import { link, route } from './app/route'
import './ui/theme.css'

const root = createRoot(document.getElementById('root') as HTMLElement)

void new Connection(route).send('project.open', { path: link.get('path') ?? '.' }).then(({ project }) =>
  root.render(
    <ul>
      {project.plans.map(({ id, label }) => (
        <li key={id}>{label}</li>
      ))}
    </ul>,
  ),
)
