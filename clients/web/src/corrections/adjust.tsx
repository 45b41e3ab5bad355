// A referee's posting to an account.
import { useState } from "preact/hooks";
import { useBalances } from "../books/balances";
import { Labelled } from "../ui/components";
import { capitalised, grouped } from "../ui/text";
import { Correction } from "./correction";
import { DialogButton } from "../ui/dialog-button";

function AdjustForm({ first, onDone }: { first: string; onDone: () => void }) {
  const holdings = useBalances().data?.filter(({ seat }) => seat) ?? [];
  const [account, setAccount] = useState(first);
  const [amount, setAmount] = useState("");
  return (
    <Correction
      kind="adjust"
      request={{
        change: { case: "posting", value: { account, amount: BigInt(Math.trunc(Number(amount))) } },
      }}
      onDone={onDone}
    >
      <p class="quiet">Changes a total from now on. What has been played stands as it is.</p>
      <Labelled title="Account">
        <select
          required
          value={account}
          onChange={(event) => setAccount(event.currentTarget.value)}
        >
          <option value="">Choose…</option>
          {holdings.map((holding) => (
            <option key={holding.account} value={holding.account}>
              {capitalised(holding.title)} ({grouped(holding.amount)})
            </option>
          ))}
        </select>
      </Labelled>
      <Labelled title="Amount to add; negative to take away">
        <input
          type="number"
          required
          step={1}
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
      </Labelled>
    </Correction>
  );
}

export function AdjustButton({ account = "" }: { account?: string }) {
  return (
    <DialogButton label="Adjust a total" wide>
      {(close) => <AdjustForm first={account} onDone={close} />}
    </DialogButton>
  );
}
