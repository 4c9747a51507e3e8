//! The embedded catalog is whole and consistent.

use super::Catalog;

#[test]
fn no_channel_has_a_dangling_name_or_an_unsafe_template() {
    let catalog = Catalog::builtin();
    for (name, channel) in &catalog.channels {
        assert_eq!(channel.mistakes(catalog), [], "{name}");
    }
}
