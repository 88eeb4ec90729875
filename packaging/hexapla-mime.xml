<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexapla">
    <comment>Hexapla project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="hexapla"/>
    <glob pattern="*.hexapla"/>
  </mime-type>
</mime-info>
