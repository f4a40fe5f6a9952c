//! A `zip` for the solvers' loops.
//!
//! The standard one asks for its lengths through calls that are not marked `#[inline]`. Without
//! link-time optimisation they stay calls, which hides the length of an array from its loop.

pub trait ZipInline: Iterator + Sized {
    #[inline(always)]
    fn zip_inline<B: IntoIterator>(
        mut self,
        other: B,
    ) -> impl Iterator<Item = (Self::Item, B::Item)> {
        let mut other = other.into_iter();
        std::iter::from_fn(
            #[inline(always)]
            move || Some((self.next()?, other.next()?)),
        )
    }
}

impl<A: Iterator> ZipInline for A {}
