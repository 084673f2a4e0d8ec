/** The image as a JPEG of at most this many bytes, made smaller until it fits. */
export async function shrink(file: File, bytes: number): Promise<Blob> {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} was not added: it cannot be read as an image.`)
  })
  for (let scale = Math.min(1, 3000 / Math.max(image.width, image.height)); ; scale *= 0.7) {
    const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale))
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D
    // JPEG would turn what is transparent black.
    context.fillStyle = 'white'
    context.fillRect(0, 0, canvas.width, canvas.height)
    context.drawImage(image, 0, 0, canvas.width, canvas.height)
    const smaller = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 })
    if (smaller.size <= bytes) return smaller
  }
}
