// A turn written up by the server, to copy into a chat or a forum.
import { useRef, useState } from "preact/hooks";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { Labelled, Loaded } from "../ui/components";
import { TurnPicker } from "./turn-picker";
import "./bulletin.css";

function Message({ title, text }: { title: string; text: string }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [tried, setTried] = useState<{ text: string; copied: boolean }>();
  const copy = () => {
    box.current?.focus();
    box.current?.select();
    // The clipboard API is missing on a plain-HTTP address.
    setTried({ text, copied: document.execCommand("copy") });
  };
  return (
    <li>
      <Labelled title={title}>
        <textarea ref={box} readOnly rows={12} value={text} />
      </Labelled>
      <div class="row">
        <button type="button" class="primary" onClick={copy}>
          Copy {title.toLowerCase()}
        </button>
        <span class="quiet" role="status">
          {tried?.text === text &&
            (tried.copied
              ? "Copied."
              : "This browser would not copy it. It is selected, for you to copy.")}
        </span>
      </div>
    </li>
  );
}

export function Bulletin() {
  const { api, campaign, head, view } = useCampaign();
  const [chosen, setChosen] = useState(view.turn);
  const turn = Math.min(chosen, view.turn); // A rewind may take the chosen turn away.
  const bulletin = useQuery(
    (signal) => api.bulletins.getBulletin({ campaign, turn }, { signal }),
    [api, campaign, head, turn],
  );
  return (
    <div class="stack">
      <p class="quiet">To paste into Discord or a forum. It holds only what is public.</p>
      <TurnPicker value={String(turn)} onPick={(picked) => setChosen(Number(picked))} />
      <Loaded
        query={{ ...bulletin, data: bulletin.data?.turn === turn ? bulletin.data : undefined }}
      >
        {({ messages }) => (
          <ol class="bulletin">
            {messages.map((text, index) => (
              <Message
                key={index}
                text={text}
                title={
                  messages.length > 1 ? `Message ${index + 1} of ${messages.length}` : "The message"
                }
              />
            ))}
          </ol>
        )}
      </Loaded>
    </div>
  );
}
