// A member's link, to scan or to copy.
import { useRef, useState } from "preact/hooks";
import { QrCode } from "../shell/later";

/** A campaign's page. With a token, it is an invitation. */
export const linkTo = (campaign = "", token = "") =>
  `${location.origin}/${encodeURIComponent(campaign)}${token && `#${token}`}`;

/** A sentence to follow another, if links made on this page would not work on a phone. */
export function LoopbackWarning() {
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname)) return null;
  return (
    <>
      {" "}
      Links made here work on this machine only. For phones, open this page by the server's address
      on the club's network.
    </>
  );
}

export function InvitationCard({ who, link }: { who: string; link: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    input.current?.select();
    // The clipboard API is missing on a plain-HTTP address.
    setCopied(document.execCommand("copy"));
  };
  return (
    <li class="card setup-invitation">
      <h3>{who}</h3>
      <QrCode text={link} title={`QR code for ${who}`} />
      <input ref={input} type="text" readOnly value={link} aria-label={`Link for ${who}`} />
      <button type="button" onClick={copy}>
        {copied ? "Copied" : "Copy the link"}
      </button>
    </li>
  );
}
