//! Network addresses: a proxy's, and the private ones, which a page on the internet must not be able
//! to make an agent read.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::Url;

/// A proxy's address. As in curl, one with no scheme is an HTTP proxy's. GNOME writes
/// `socks://` for SOCKS 5.
pub fn proxy_url(text: &str) -> Option<Url> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
    let scheme = if scheme == "socks" { "socks5" } else { scheme };
    let url = Url::parse(&format!("{scheme}://{rest}")).ok()?;
    let schemes = ["http", "https", "socks4", "socks4a", "socks5", "socks5h"];
    (url.has_host() && schemes.contains(&url.scheme())).then_some(url)
}

/// Whether `address` is none of loopback, private, link-local or otherwise not on the internet.
pub fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => carried_v4(address).map_or(is_public_v6(address), is_public_v4),
    }
}

/// Whether `name` means this machine or its own network, whatever a resolver says of it.
///
/// Behind a proxy, only the proxy may be able to resolve it. So a name with no dot counts, and one
/// under an ending that the internet does not use.
pub fn is_private_name(name: &str) -> bool {
    let Some((_, last)) = name.trim_end_matches('.').rsplit_once('.') else { return true };
    let endings = "localhost local localdomain internal intranet lan home corp arpa";
    endings.split(' ').any(|ending| last.eq_ignore_ascii_case(ending))
}

/// 198.18.0.0/15 counts as public: proxies in "fake IP" mode answer every name with it.
fn is_public_v4(address: Ipv4Addr) -> bool {
    let reserved = matches!(
        address.octets(),
        // This host, carrier-grade NAT (and so Tailscale), protocol assignments, multicast and above.
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [224..=255, ..]
    );
    !(reserved || address.is_loopback() || address.is_private() || address.is_link_local())
}

/// Only 2000::/3 is routed on the internet. Teredo, within it, tunnels to any IPv4 address.
fn is_public_v6(address: Ipv6Addr) -> bool {
    let [first, second, ..] = address.segments();
    (0x2000..=0x3fff).contains(&first) && (first, second) != (0x2001, 0)
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn carried_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Some((u32::from(high) << 16 | u32::from(low)).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_off_the_internet_are_private() {
        let addresses = "0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.0.0.1 172.16.0.1 172.31.255.255 \
            192.168.1.1 169.254.0.1 100.64.0.1 100.127.255.255 192.0.0.8 224.0.0.1 255.255.255.255 \
            :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::192.168.0.1 64:ff9b:1::1 \
            2002:7f00:1:: 2001::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
        for address in addresses.split_whitespace() {
            assert!(!is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn their_neighbours_are_public() {
        let addresses = "1.0.0.0 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 128.0.0.0 \
            169.253.255.255 172.15.255.255 172.32.0.0 192.169.0.0 198.18.0.1 223.255.255.255 \
            ::ffff:203.0.113.1 64:ff9b::203.0.113.1 2002:cb00:7101:: 2001:db8::1 2606::1";
        for address in addresses.split_whitespace() {
            assert!(is_public(address.parse().unwrap()), "{address}");
        }
    }

    #[test]
    fn reserved_names_are_private_without_a_lookup() {
        let names =
            "localhost LOCALHOST. app.localhost printer.local db.internal wiki nas.home.arpa";
        for name in names.split(' ') {
            assert!(is_private_name(name), "{name}");
        }
        for name in ["example.com", "localhost.example.com", "a.notlocalhost"] {
            assert!(!is_private_name(name), "{name}");
        }
    }
}
