import { currentAccount } from "../net/account";
import { Dialog } from "../ui/dialog";
import { LogInForm, MemberForms, RegisterForm } from "./forms";

export type Errand = "Log in" | "Add a password" | "Account";

export function AccountDialog({ errand, onClose }: { errand: Errand; onClose(): void }) {
  const account = currentAccount();
  return (
    <Dialog title={errand} onClose={onClose} back="Close">
      {errand === "Log in" && account?.member === false && (
        <p>Your battles as the guest {account.name} stay in this browser.</p>
      )}
      {errand === "Log in" && <LogInForm onDone={onClose} />}
      {errand === "Add a password" && <RegisterForm onDone={onClose} />}
      {errand === "Account" && account && <MemberForms account={account} onDone={onClose} />}
    </Dialog>
  );
}
