import { Refusal } from '#shared/protocol/refusal'
import { imageTooLarge, largestImage } from '../../project/files/linked'

const patienceMs = 20_000

/** Fetches an image for the owner's window, which may itself load nothing from elsewhere. No cookie is sent. */
export async function remoteImage(url: string): Promise<string> {
  const { host } = new URL(url)
  const response = await fetch(url, { signal: AbortSignal.timeout(patienceMs) }).catch(() => {
    throw new Refusal(`${host} could not be reached.`)
  })
  const type = /^image\/[\w.+-]+/.exec(response.headers.get('content-type') ?? '')?.[0]
  if (!response.ok || !type || !response.body) {
    await response.body?.cancel()
    throw new Refusal(
      response.ok ? `${host} sent no image.` : `${host} answered with error ${response.status}.`,
    )
  }
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > largestImage) throw new Refusal(imageTooLarge)
    chunks.push(chunk)
  }
  return `data:${type};base64,${Buffer.concat(chunks).toString('base64')}`
}
