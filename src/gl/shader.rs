//! Compiling one stage, and making sense of the driver's complaints.

use super::{Context, Error, Source, check};
use glow::HasContext;

/// One compiled stage. It is only needed until its program is linked.
pub(super) struct Shader<'a> {
    pub name: glow::Shader,
    gl: &'a glow::Context,
}

impl<'a> Shader<'a> {
    /// `glCreateShader`, `glShaderSource`, `glCompileShader`, `glGetShaderInfoLog`.
    pub fn compile(context: &'a Context, source: &Source) -> Result<Self, Error> {
        let (_, stage) = source.stage()?;
        check::source(source)?;
        let gl = context.functions();
        // SAFETY: plain calls.
        unsafe {
            let shader = Self { name: gl.create_shader(stage).map_err(Error::Driver)?, gl };
            gl.shader_source(shader.name, &source.text());
            gl.compile_shader(shader.name);
            if !gl.get_shader_compile_status(shader.name) {
                return Err(Error::Compile(explain(source, &gl.get_shader_info_log(shader.name))));
            }
            Ok(shader)
        }
    }
}

impl Drop for Shader<'_> {
    fn drop(&mut self) {
        // SAFETY: a plain call. GL keeps the shader for as long as a program needs it.
        unsafe { self.gl.delete_shader(self.name) }
    }
}

/// Puts the file, the line number and the line's text beside each message of a driver's log.
fn explain(source: &Source, log: &str) -> String {
    let lines = source.lines();
    let explain = |message: &str| match locate(message) {
        Some((number, rest)) if !lines.is_empty() => {
            let line = &lines[number.clamp(1, lines.len()) - 1];
            format!("{}:{}: {rest}\n    {}", line.file, line.number, line.text.trim())
        }
        _ => format!("{}: {message}", source.name()),
    };
    // Later messages mostly follow from the first.
    let messages = log.lines().filter(|line| !line.trim().is_empty() && !is_warning(line));
    messages.take(4).map(explain).collect::<Vec<_>>().join("\n")
}

/// Splits a message into its line number and the rest. Each maker has a format of its own.
fn locate(message: &str) -> Option<(usize, &str)> {
    let place =
        message.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let digits = place.find(|c: char| !c.is_ascii_digit())?;
    Some((place[..digits].parse().ok()?, place.split_once(": ")?.1))
}

fn is_warning(message: &str) -> bool {
    let text = locate(message).map_or(message, |(_, text)| text);
    text.trim_start_matches("preprocessor ").to_lowercase().starts_with("warning")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_line_is_found_in_the_log_formats_of_mesa_nvidia_and_amd() {
        for message in ["0:12(5): error: oops", "0(12) : error: oops", "ERROR: 0:12: error: oops"] {
            assert_eq!(super::locate(message), Some((12, "error: oops")));
        }
    }

    #[test]
    fn no_makers_warnings_hide_the_error() {
        let warnings = [
            "0(1) : warning C7555: 'varying' is deprecated\n",
            "0:1(5): warning: `x' used uninitialized\n",
            "0:1(5): preprocessor warning: redefined\n",
            "WARNING: 0:1: extension not supported\n",
        ];
        for warning in warnings {
            let log = warning.repeat(4) + "0(2) : error C0000: unexpected 'warning:'";
            let shown = super::explain(&super::Source::new("a.frag", "one\ntwo"), &log);
            assert_eq!(shown, "a.frag:2: error C0000: unexpected 'warning:'\n    two");
        }
    }
}
