/** Each way is loaded only when it is taken, since `--trust` must start no host. */
export async function run(
  paths: string[],
  { trust, acceptScripted }: { trust?: string; acceptScripted?: boolean },
) {
  if (trust === undefined) return await (await import('./stored')).verifyStored(paths, acceptScripted)
  return await (await import('./published')).verifyPublished(paths, trust)
}
