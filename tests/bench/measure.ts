import { createSandbox } from '../support/sandbox'

export function percentile(values, share) {
  const sorted = values.toSorted((a, b) => a - b)
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))]
}

export const median = (values) => percentile(values, 0.5)

export async function elapsed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The results of several runs, one after another. */
export async function repeat(runs, work) {
  const results = []
  for (let run = 0; run < runs; run++) results.push(await work(run))
  return results
}

export async function inSandbox(work) {
  const box = createSandbox()
  try {
    return await work(box)
  } finally {
    await box.close()
  }
}

export function report(what, value, unit = 'ms', note = '') {
  console.log(`| ${what} | ${value.toFixed(value < 10 ? 1 : 0)} ${unit} | ${note} |`)
}

/** Resolves on the first of a connection's events that `accept` likes. */
export const nextEvent = (connection, name, accept = (_data) => true) =>
  new Promise((resolve) => {
    const stop = connection.on(name, (data) => accept(data) && (stop(), resolve(data)))
  })
