import { TokenBucket } from 'limiter'

/** Allows `burst` at once and `perSecond` from then on. The returned function says whether an amount fits. */
export function budget(burst: number, perSecond: number): (amount?: number) => boolean {
  const bucket = new TokenBucket({ bucketSize: burst, tokensPerInterval: perSecond, interval: 'second' })
  bucket.content = burst
  return (amount = 1) => bucket.tryRemoveTokens(amount)
}

export const megabytes = (count: number) => count * 1024 * 1024
