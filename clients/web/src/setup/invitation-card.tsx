// A member's link, to scan or to copy.
import { QrCode } from "../shell/later";
import { CopyField } from "../ui/copy-field";
import { sharedLink, useSharedAddress } from "./shared-address";

/** A campaign's page. With a token, it is an invitation. */
export const linkTo = (campaign = "", token = "") =>
  `${location.origin}/${encodeURIComponent(campaign)}${token && `#${token}`}`;

/** A sentence to follow another, if links made on this page would not work on a phone. */
export function LoopbackWarning() {
  const { hostname } = new URL(useSharedAddress().origin);
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return null;
  return (
    <>
      {" "}
      Links made here work on this machine only. For phones, open this page by the server's address
      on the club's network.
    </>
  );
}

export function InvitationCard({ who, link }: { who: string; link: string }) {
  const shared = sharedLink(link, useSharedAddress());
  return (
    <li class="card setup-invitation">
      <h3>{who}</h3>
      <QrCode text={shared} title={`QR code for ${who}`} />
      <CopyField title={`Link for ${who}`} text={shared} label="Copy the link" />
    </li>
  );
}
