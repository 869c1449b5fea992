// A stream sends each frame as changes to the ones before it. See patches.py.

const apply = (old, pieces) => pieces.flatMap((piece) => (Array.isArray(piece) ? old.slice(...piece) : piece));

/** A function that makes the frames of one stream whole, given each in its turn. */
export function patcher(held) {
  const parts = { ...held };
  let known = [];
  return (frame) => {
    for (const [name, part] of Object.entries(frame.parts)) {
      parts[name] = Array.isArray(part) ? apply(parts[name].split("\n"), part).join("\n") : part;
    }
    const legal = apply(known, frame.legal);
    if (legal.length * 2 >= known.length) known = legal;
    return { ...frame, parts: { ...parts }, legal };
  };
}
