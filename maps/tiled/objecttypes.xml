<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="road" color="#8a8f96">
  <property name="thickness" type="string" default=""/>
 </objecttype>
 <objecttype name="difficult" color="#b08d57">
 </objecttype>
 <objecttype name="scattered" color="#e0c060">
  <property name="height" type="string" default=""/>
 </objecttype>
 <objecttype name="area" color="#c98a5e">
  <property name="armoured" type="bool" default="false"/>
  <property name="height" type="string" default=""/>
  <property name="size" type="string" default="auto"/>
 </objecttype>
 <objecttype name="forest" color="#4fa85f">
  <property name="armoured" type="bool" default="false"/>
  <property name="height" type="string" default=""/>
  <property name="size" type="string" default="auto"/>
 </objecttype>
 <objecttype name="impassable" color="#4f94c4">
  <property name="height" type="string" default=""/>
 </objecttype>
 <objecttype name="wall" color="#d8d8d8">
  <property name="height" type="string" default=""/>
  <property name="thickness" type="string" default=""/>
 </objecttype>
 <objecttype name="airlock" color="#f5d66e">
  <property name="access" type="string" default="accessible"/>
  <property name="open" type="bool" default="false"/>
 </objecttype>
 <objecttype name="building" color="#9aa7ff">
  <property name="armoured" type="bool" default="false"/>
  <property name="height" type="string" default=""/>
  <property name="size" type="string" default="auto"/>
 </objecttype>
 <objecttype name="objective" color="#5ed3a3">
 </objecttype>
 <objecttype name="focal" color="#ffffff">
 </objecttype>
 <objecttype name="intel" color="#f5d66e">
 </objecttype>
</objecttypes>
