// An address's fragment is `#tab/place`. The page writes only letters, digits and `-_~/` there.

export interface Address {
  tab: string;
  place: string;
}

export const fragmentOf = ({ tab, place }: Address): string => `#${tab}/${place}`;

/** Mail and chat programs escape a link, wrap it, and take its sentence's last marks into it. */
export function addressIn(fragment: string): Address {
  const [tab = "", ...rest] = fragment
    .slice(1)
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)),
    )
    .replace(/\s/g, "")
    .replace(/[.,;:!?)\]>'"/]{1,8}$/, "")
    .split("/");
  return { tab, place: rest.join("/") };
}
