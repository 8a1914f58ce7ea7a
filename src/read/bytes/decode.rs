//! Bytes in any encoding as UTF-8. The page asks the browser, which spares it 170 KB of tables.

use encoding_rs::Encoding;
use std::io::Read;

#[cfg(not(all(target_arch = "wasm32", feature = "web")))]
pub fn decoded<'a>(bytes: impl Read + 'a, encoding: &'static Encoding) -> crate::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes)))
}

#[cfg(all(target_arch = "wasm32", feature = "web"))]
pub fn decoded<'a>(bytes: impl Read + 'a, encoding: &'static Encoding) -> crate::Result<Box<dyn Read + 'a>> {
    use std::io::{Cursor, Error, Result};
    use web_sys::{TextDecodeOptions, TextDecoder};

    struct Decoding<R> {
        bytes: R,
        decoder: TextDecoder,
        text: Cursor<String>,
        ended: bool,
    }

    impl<R: Read> Read for Decoding<R> {
        fn read(&mut self, out: &mut [u8]) -> Result<usize> {
            while !self.ended && self.text.position() == self.text.get_ref().len() as u64 {
                let mut chunk = Vec::new();
                self.ended = self.bytes.by_ref().take(1 << 16).read_to_end(&mut chunk)? == 0;
                let options = TextDecodeOptions::new();
                options.set_stream(!self.ended);
                self.text = Cursor::new(
                    self.decoder.decode_with_u8_array_and_options(&chunk, &options).map_err(refused)?,
                );
            }
            self.text.read(out)
        }
    }

    fn refused(_: wasm_bindgen::JsValue) -> Error {
        Error::other("this browser cannot decode that encoding")
    }

    let decoder = TextDecoder::new_with_label(encoding.name()).map_err(refused)?;
    Ok(Box::new(Decoding { bytes, decoder, text: Cursor::default(), ended: false }))
}
