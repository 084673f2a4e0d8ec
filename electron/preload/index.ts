import { contextBridge, ipcRenderer } from 'electron'
import type { Native } from '#shared/protocol/native'

const native: Native = {
  host: () => ipcRenderer.invoke('host'),
  choosePath: (kind) => ipcRenderer.invoke('choosePath', kind),
  saveExport: (files, pdf) => ipcRenderer.invoke('saveExport', files, pdf),
  openInEditor: (path) => ipcRenderer.invoke('openInEditor', path),
  join: (link) => ipcRenderer.invoke('join', link),
  onOpen: (listener) => void ipcRenderer.on('open', (_event, path: string) => listener(path)),
}

contextBridge.exposeInMainWorld('planroom', native)
