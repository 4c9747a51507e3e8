//! The texts that would give a secret away.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD};
use percent_encoding::percent_decode_str;
use url::Url;

use crate::model::cookies::{self, Cookie};
use crate::model::secret::{Secret, Shape, storable_proxy};

pub struct SecretPart {
    pub text: String,
    pub kind: PartKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PartKind {
    /// A key, a password, or a cookie that the login needs. It is hidden however short it is.
    Credential,
    /// Another cookie's value that is no ordinary word or number.
    Cookie,
    /// A whole header or address, or a proxy's host or user. Its pieces may be ordinary.
    Context,
}

/// With no `shape`, as for a secret of another project, its form has to tell what it is.
pub fn parts(secret: &Secret, shape: Option<Shape<'_>>) -> Vec<SecretPart> {
    let text = secret.expose().trim();
    let cookies = || cookies::parse(text).unwrap_or_default();
    let mut found = match (shape, storable_proxy(text)) {
        (Some(Shape::Key), _) => vec![(text.to_owned(), PartKind::Credential)],
        (Some(Shape::Cookies(spec)), _) => of_cookies(text, cookies(), &spec.required),
        (_, Some(url)) => of_proxy(text, &url),
        (_, None) => match cookies() {
            several if several.len() > 1 => of_cookies(text, several, &[]),
            // A key in Base64 reads as one cookie.
            one => {
                [of_cookies(text, one, &[]), vec![(text.to_owned(), PartKind::Credential)]].concat()
            }
        },
    };
    found.retain(|(text, kind)| text.len() >= if *kind == PartKind::Credential { 1 } else { 4 });
    found.into_iter().map(|(text, kind)| SecretPart { text, kind }).collect()
}

fn of_cookies(whole: &str, cookies: Vec<Cookie>, required: &[String]) -> Vec<(String, PartKind)> {
    let mut found = vec![(whole.to_owned(), PartKind::Context)];
    for Cookie { name, value, .. } in cookies {
        let value = value.trim_matches('"').to_owned();
        let is_flag = ["0", "1", "true", "false", "yes", "no"].contains(&&*value.to_lowercase());
        if required.contains(&name) && !is_flag {
            found.push((value, PartKind::Credential));
        } else if !is_ordinary(&value) {
            found.push((value, PartKind::Cookie));
        }
    }
    found
}

/// Whether it is a short word or number, such as `true`, `zh-CN` or `2026`.
pub fn is_ordinary(value: &str) -> bool {
    let digits = value.bytes().filter(u8::is_ascii_digit).count();
    (digits == 0 && value.len() < 12) || (digits == value.len() && value.len() < 8)
}

fn of_proxy(whole: &str, url: &Url) -> Vec<(String, PartKind)> {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let (user, password) = (url.username(), url.password().unwrap_or_default());
    let address = url.host_str().zip(url.port()).map(|(host, port)| format!("{host}:{port}"));
    let login = format!("{}:{}", decoded(user), decoded(password));
    let context = [whole.to_owned(), user.to_owned(), decoded(user), login];
    let context = context.into_iter().chain(address).map(|text| (text, PartKind::Context));
    let password = [password.to_owned(), decoded(password)];
    context.chain(password.map(|text| (text, PartKind::Credential))).collect()
}

/// `text` in hexadecimal and in Base64, alone or at any place in a longer text.
pub fn encodings(text: &str) -> Vec<String> {
    let mut found = vec![hex::encode(text), BASE64_STANDARD.encode(text)];
    for before in 0..3 {
        let bytes = [&[0; 2][..before], text.as_bytes()].concat();
        // The characters at both ends depend on the neighbouring bytes too.
        let own = (before * 8).div_ceil(6)..bytes.len() * 8 / 6;
        for engine in [BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD] {
            found.extend(engine.encode(&bytes).get(own.clone()).map(str::to_owned));
        }
    }
    found
}
