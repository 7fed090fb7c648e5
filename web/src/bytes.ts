// Bytes as a string with one character for each, which is how atob, btoa and the workbench's JSON have them.

export function lettersOf(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 8192)
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + 8192)));
  return pieces.join("");
}

export function streamOf(letters: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; ++place) bytes[place] = letters.charCodeAt(place);
  return new Blob([bytes]).stream();
}
