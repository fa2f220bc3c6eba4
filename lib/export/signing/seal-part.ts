import { zipOf } from '../documents/pack/format';

// The last file in a workbook's archive. It is put in and taken out by hand, so that every other byte stays as it is.
// The archive's comment would be simpler, but LibreOffice refuses a file with a long one.

const NAME = 'nachweis/seal.xml';
const OPEN = '<seal>';
const CLOSE = '</seal>';
/** Lengths of ZIP's records, and where they keep what. */
const END = { length: 22, counts: [8, 10], size: 12, offset: 16 };
const LISTING = { length: 46 + NAME.length, offset: 42 };
const HEADER_LENGTH = 30 + NAME.length;

interface Archive {
  files: Buffer;
  directory: Buffer;
  end: Buffer;
}

function split(zip: Buffer): Archive {
  const end = zip.subarray(-END.length);
  const offset = end.readUInt32LE(END.offset);
  return { files: zip.subarray(0, offset), directory: zip.subarray(offset, -END.length), end };
}

function join({ files, directory, end: former }: Archive, added: number): Buffer {
  const end = Buffer.from(former);
  for (const at of END.counts) end.writeUInt16LE(end.readUInt16LE(at) + added, at);
  end.writeUInt32LE(directory.length, END.size);
  end.writeUInt32LE(files.length, END.offset);
  return Buffer.concat([files, directory, end]);
}

/** `json` holds neither `<` nor `&`. */
export function withSealPart(workbook: Buffer, json: Buffer): Buffer {
  const { files, directory, end } = split(workbook);
  const part = split(zipOf({ [NAME]: Buffer.concat([Buffer.from(OPEN), json, Buffer.from(CLOSE)]) }));
  part.directory.writeUInt32LE(files.length, LISTING.offset);
  return join(
    { files: Buffer.concat([files, part.files]), directory: Buffer.concat([directory, part.directory]), end },
    1,
  );
}

/** Null unless these are the very bytes that `withSealPart` writes. */
export function takeSealPart(file: Buffer): { workbook: Buffer; json: Buffer } | null {
  try {
    const { files, directory, end } = split(file);
    const start = directory.subarray(-LISTING.length).readUInt32LE(LISTING.offset);
    const json = files.subarray(start + HEADER_LENGTH + OPEN.length, -CLOSE.length);
    const workbook = join(
      { files: files.subarray(0, start), directory: directory.subarray(0, -LISTING.length), end },
      -1,
    );
    return withSealPart(workbook, json).equals(file) ? { workbook, json } : null;
  } catch {
    return null;
  }
}
