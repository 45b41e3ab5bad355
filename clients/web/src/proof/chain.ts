// The chain of hashes that joins each entry to all those before it.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils";
import { allPages } from "../api/client";

/** The hash of the log when this entry was its last, in lower-case hexadecimal. */
export interface Fingerprint {
  entry: number;
  hash: string;
}

/** Where every chain starts: before the first entry. */
export const ORIGIN: Fingerprint = { entry: 0, hash: "0".repeat(64) };

interface Hashed {
  number: bigint;
  hash: Uint8Array;
}

/** Of a head, or of an entry. */
export const fingerprintOf = (last: Hashed | undefined): Fingerprint =>
  last ? { entry: Number(last.number), hash: bytesToHex(last.hash) } : ORIGIN;

export const isSame = (a: Fingerprint, b: Fingerprint) => a.entry === b.entry && a.hash === b.hash;

/** The fingerprint once an entry with this inner hash has been appended. */
export const extended = ({ entry, hash }: Fingerprint, innerHash: Uint8Array): Fingerprint => ({
  entry: entry + 1,
  hash: bytesToHex(sha256(concatBytes(hexToBytes(hash), innerHash))),
});

/** `ListHashes`, for one campaign. */
export type ListHashes = (request: {
  after?: bigint;
  pageSize: number;
  pageToken?: string;
}) => Promise<{ innerHashes: Uint8Array[]; head?: Hashed; nextPageToken: string }>;

/**
 * Works out each fingerprint after `from`. `head` is where the server says that the log ends, and
 * `leadsThere` is whether the hashes bear that out.
 */
export async function followChain(list: ListHashes, from: Fingerprint) {
  let head = ORIGIN;
  const innerHashes = await allPages(
    (page) => list({ after: BigInt(from.entry), ...page }),
    (page) => {
      head = fingerprintOf(page.head);
      return page.innerHashes;
    },
  );
  let reached = from;
  const fingerprints = innerHashes.map((innerHash) => (reached = extended(reached, innerHash)));
  return { fingerprints, head, leadsThere: isSame(reached, head) };
}
