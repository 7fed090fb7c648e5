// Bytes as a string with one character for each, which is how atob, btoa and the workbench's JSON have them.

export function lettersOf(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 8192)
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + 8192)));
  return pieces.join("");
}

export function bytesOf(letters: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; ++place) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

export function streamOf(letters: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new Blob([bytesOf(letters)]).stream();
}

export function lettersOfText(text: string): string {
  return lettersOf(new TextEncoder().encode(text));
}

// With plain line breaks. Nothing, unless it is UTF-8.
export function textOf(letters: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytesOf(letters)).replace(/\r\n?/g, "\n");
  } catch {
    return undefined;
  }
}
