// Connect's transport for browsers, with the client streams that it lacks.
import { create, toBinary } from "@bufbuild/protobuf";
import type { Transport } from "@connectrpc/connect";
import { createAsyncIterable, encodeEnvelopes } from "@connectrpc/connect/protocol";
import { type ConnectTransportOptions, createConnectTransport } from "@connectrpc/connect-web";

type Options = ConnectTransportOptions & { useBinaryFormat: true; fetch: typeof fetch };

/** A browser cannot stream a request, so a client stream's messages go together as one framed body. */
export function createTransport(options: Options): Transport {
  const plain = createConnectTransport(options);
  return {
    ...plain,
    async stream(method, signal, timeoutMs, header, input, context) {
      if (method.methodKind !== "client_streaming")
        return plain.stream(method, signal, timeoutMs, header, input, context);
      const frames = [];
      for await (const message of input)
        frames.push({ flags: 0, data: toBinary(method.input, create(method.input, message)) });
      const body = encodeEnvelopes(...frames);
      // On the wire the two kinds of stream differ only in the body, which takes an empty message's place.
      const placeholder = createAsyncIterable([create(method.input)]);
      return createConnectTransport({
        ...options,
        fetch: (url, init) => options.fetch(url, { ...init, body }),
      }).stream(
        { ...method, methodKind: "server_streaming" },
        signal,
        timeoutMs,
        header,
        placeholder,
        context,
      );
    },
  };
}
