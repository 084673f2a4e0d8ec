import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { fitted } from '../../../electron/main/look'
import { startRequest } from '../../../electron/main/start-request'

test('a command line names a path, a file’s URL or a link, among any flags', () => {
  const plan = resolve('my plans/a.md')
  const link = 'planroom://join?link=x'
  expect(startRequest(['electron', '--no-sandbox', '.', 'my plans/a.md'], false).target).toBe(plan)
  expect(startRequest(['planroom-app', pathToFileURL(plan).href], true).target).toBe(plan)
  expect(startRequest(['planroom-app', link], true)).toEqual({ target: link, background: false })
  expect(startRequest(['electron', '.', '--background'], false)).toEqual({ background: true })
})

test('a window comes back whole on a screen that has moved or shrunk', () => {
  const screen = { x: -1280, y: 25, width: 1280, height: 775 }
  const inside = { x: -1200, y: 100, width: 900, height: 600 }
  expect(fitted(inside, screen)).toEqual(inside)
  expect(fitted({ ...inside, x: 2000, y: -300 }, screen)).toEqual({ ...inside, x: -900, y: 25 })
  expect(fitted({ x: 0, y: 0, width: 2560, height: 1440 }, screen)).toEqual(screen)
})
